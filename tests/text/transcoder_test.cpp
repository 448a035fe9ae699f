#include "text/transcoder.hpp"

#include <stdexcept>

#include "rowcall/error.hpp"
#include "support/catch.hpp"
#include "text/unicode.hpp"

namespace rowcall {

TEST_CASE("an encoding is a name that iconv knows, without options", "[text]") {
    CHECK(validate_encoding("windows-1252") == "windows-1252");
    CHECK(validate_encoding("UTF-8").empty());
    // iconv opens the last two, so under a sanitizer they also show a converter left open.
    for (const char* name : {"klingon", "latin1//IGNORE", "wind/ws-1252"}) {
        CAPTURE(name);
        CHECK_THROWS_AS(validate_encoding(name), std::invalid_argument);
    }
}

TEST_CASE("every name of Shift JIS means cp932", "[text]") {
    for (const char* name : {"shift_jis", "Shift-JIS", "SJIS", "cp932"}) {
        CAPTURE(name);
        CHECK(Decoder(name).decode_all("\\~\x87\x40") == "\\~①");
    }
}

TEST_CASE("a buffered letter precedes the invalid byte after it", "[text]") {
    CHECK(escape_invalid_bytes(Decoder("windows-1258").decode_all("a\x81z")) == "a\\x81z");
}

TEST_CASE("runs of ASCII between other characters decode the same at every offset", "[text]") {
    // The second byte of 表 in cp932 is ASCII, and Windows-1255 buffers a Hebrew letter.
    for (const auto& [encoding, character] : {std::pair{"latin1", "ü"},
                                              {"cp932", "表"},
                                              {"gb18030", "ß"},
                                              {"windows-1255", "ש"},
                                              {"windows-1258", "ê"},
                                              {"utf-16le", "ü"},
                                              {"iso-2022-jp", "表"},
                                              {"ibm037", "ü"}}) {
        std::string text;
        for (std::size_t run_size = 0; run_size < 40; ++run_size) {
            text.append(character).append(run_size, static_cast<char>('b' + run_size % 3));
        }
        text += '\n';
        std::string bytes;
        Encoder(encoding).encode(text, bytes);
        CAPTURE(encoding);
        CHECK(Decoder(encoding).decode_all(bytes) == text);
    }
}

TEST_CASE("an invalid pair at the end of cp949 text is not dropped", "[text]") {
    CHECK(escape_invalid_bytes(Decoder("cp949").decode_all("a\xA2\xE8")) == "a\\xA2\\xE8");
}

TEST_CASE("an encoder refuses a character that would decode to another", "[text]") {
    Encoder encoder("cp932");
    CHECK(encoder.find_unencodable("日本\\").empty());
    CHECK(encoder.find_unencodable("a¥ü") == "¥"); // iconv would write a backslash
    CHECK(encoder.find_unencodable("aü") == "ü");
    std::string bytes;
    CHECK_THROWS_AS(encoder.encode("¥", bytes), Error);
    encoder.encode("①a", bytes);
    CHECK(bytes ==
          "\x87\x40"
          "a");
}

TEST_CASE("an encoder writes one byte order mark", "[text]") {
    Encoder encoder("utf-16");
    std::string bytes;
    encoder.encode("a", bytes);
    encoder.encode("€😀", bytes);
    CHECK(bytes.size() == 10);
    CHECK(decode_by_byte_order_mark(bytes) == "a€😀");
}

} // namespace rowcall

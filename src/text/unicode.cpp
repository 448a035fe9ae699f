#include "text/unicode.hpp"

#include <utf8proc.h>

#include "util/swar.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "text/text.hpp"

namespace rowcall {
namespace {

// An undecodable byte is carried as the lone surrogate U+DC00 + byte, in three bytes.
constexpr std::int32_t surrogate_base = 0xDC00;

/// How many bytes at the start of the text are printable ASCII.
std::size_t count_printable_ascii(std::string_view text) {
    const auto is_plain_word = [&](std::size_t at) {
        const std::uint64_t word = load_word(text.data() + at);
        return ((word | (word + broadcast_byte(1)) | (word - broadcast_byte(' '))) &
                broadcast_byte(0x80)) == 0;
    };
    std::size_t size = 0;
    while (size + 8 <= text.size() && is_plain_word(size)) {
        size += 8;
    }
    if (size >= 8 && size + 8 > text.size() && is_plain_word(text.size() - 8)) {
        return text.size();
    }
    while (size < text.size() && text[size] >= ' ' && text[size] < 0x7F) {
        ++size;
    }
    return size;
}

/// Appends the text, with `escape` called for each character that is not printable ASCII. It
/// returns false to keep the character.
template <class Escape>
void append_escaped(ByteBuffer& out, std::string_view text, Escape escape) {
    while (!text.empty()) {
        const std::size_t plain = count_printable_ascii(text);
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) {
            return;
        }
        const std::string_view before = text;
        const Character character = consume_character(text);
        if (!character.valid) {
            out += fmt::format("\\x{:02X}", character.code);
        } else if (!escape(character.code)) {
            out += before.substr(0, before.size() - text.size());
        }
    }
}

} // namespace

Character consume_character(std::string_view& text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    std::int32_t code = 0;
    const auto size = utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (size > 0) {
        text.remove_prefix(static_cast<std::size_t>(size));
        return {code, true};
    }
    if (text.size() >= 3 && bytes[0] == 0xED && (bytes[1] & 0xFC) == 0xB0 &&
        (bytes[2] & 0xC0) == 0x80) {
        text.remove_prefix(3);
        return {(bytes[1] & 0x03) << 6 | (bytes[2] & 0x3F), false};
    }
    text.remove_prefix(1);
    return {bytes[0], false};
}

void append_utf8(std::string& out, std::int32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(code, bytes.data());
    out.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

void append_undecodable(std::string& out, unsigned char byte) {
    append_utf8(out, surrogate_base + byte);
}

bool is_invisible(std::int32_t code) {
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    case UTF8PROC_CATEGORY_ZS: return code != ' ';
    default: return code == 0xFFFE || code == 0xFFFF;
    }
}

std::string escape_invalid_bytes(std::string_view text) {
    ByteBuffer out;
    append_escaped(out, text, [](std::int32_t) { return false; });
    return std::string(out.view());
}

void append_for_display(ByteBuffer& out, std::string_view text) {
    append_escaped(out, text, [&](std::int32_t code) {
        constexpr std::string_view named = "\n\r\t";
        if (!is_invisible(code)) {
            return false;
        }
        const std::size_t name =
            code < ' ' ? named.find(static_cast<char>(code)) : std::string_view::npos;
        out += name < named.size() ? fmt::format("\\{}", "nrt"[name])
                                   : fmt::format("\\u{{{:04X}}}", code);
        return true;
    });
}

std::string escape_for_display(std::string_view text) {
    ByteBuffer out;
    append_for_display(out, text);
    return std::string(out.view());
}

std::string quote_text(std::string_view text) {
    constexpr int longest = 80;
    std::string_view rest = text;
    for (int count = 0; count < longest && !rest.empty() && text.size() > longest; ++count) {
        consume_character(rest);
    }
    const bool cut = text.size() > longest && !rest.empty();
    return cut ? fmt::format("\"{}...\"",
                             escape_for_display(text.substr(0, text.size() - rest.size())))
               : fmt::format("\"{}\"", escape_for_display(text));
}

std::string format_toml_string(std::string_view text) {
    const std::string valid = escape_invalid_bytes(text);
    std::string out = "\"";
    for (std::string_view rest = valid; !rest.empty();) {
        const std::int32_t code = consume_character(rest).code;
        if (is_invisible(code)) {
            out += code > 0xFFFF ? fmt::format("\\U{:08X}", code) : fmt::format("\\u{:04X}", code);
            continue;
        }
        if (code == '"' || code == '\\') {
            out += '\\';
        }
        append_utf8(out, code);
    }
    return out + '"';
}

std::size_t get_display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        width += static_cast<std::size_t>(utf8proc_charwidth(consume_character(text).code));
    }
    return width;
}

} // namespace rowcall

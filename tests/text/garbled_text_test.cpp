#include "text/garbled_text.hpp"

#include <random>

#include "simd/target.hpp"
#include "support/catch.hpp"
#include "text/text.hpp"

namespace rowcall::test {
namespace {

/// Checks the scalar answer, and that of every SIMD target with `text` at each offset of a block.
void check_garbled(const std::string& text, bool expected) {
    CAPTURE(text);
    CHECK(find_garbled_text(text).has_value() == expected);
    for (const SimdTarget& target : get_simd_targets()) {
        for (std::size_t offset = 0; offset < 140; ++offset) {
            const std::string line =
                std::string(offset, ',') + text + std::string(140 - offset, ',');
            REQUIRE(target.is_clean_utf8(line) == !expected);
        }
    }
}

} // namespace

TEST_CASE("every SIMD target agrees with the scalar tests on sparse bytes beyond ASCII") {
    const std::array<std::string_view, 12> pieces = {
        "\xC3", "\xA9", "é", "€", "\xE2\x82", "\xC2", "\x85", "\u00A0", "Ã", "\x7F", "\x1F", "\t"};
    std::size_t clean_count = 0;
    for (unsigned seed = 1; seed <= 20'000; ++seed) {
        std::minstd_rand random(seed * 7919);
        std::string text(random() % 80, 'a');
        for (int count = 0; count < 2; ++count) {
            text += pieces.at(random() % pieces.size());
            text.append(random() % 3 * 4 + (random() % 4 == 0 ? random() % 70 : 0), 'a');
        }
        const bool expected =
            is_valid_utf8(text) && !has_control_character(text) && !find_garbled_text(text);
        clean_count += expected ? 1 : 0;
        for (const SimdTarget& target : get_simd_targets()) {
            CAPTURE(text, target.name);
            REQUIRE(target.is_clean_utf8(text) == expected);
        }
    }
    CHECK(clean_count > 1000);
}

TEST_CASE("UTF-8 that was read as a single-byte encoding is garbled") {
    for (const char* text :
         {"MÃ¼ller", "Ã‰COLE", "voilÃ\u00A0", "Â£12", "Oâ€™Neil", "â‚¬5", "WrocÅ‚aw", "æ—¥æœ¬",
          "ÐŸÑ€Ð¸", "ï»¿date", "ðŸ˜€", "MĂĽller", "РџСЂРёРІРµС‚", "M√ºller", "O‚ÄôNeil", "M├╝ller",
          "Caf\uFFFD", "a\uFEFFb"}) {
        check_garbled(text, true);
    }
    CHECK(find_garbled_text("PeÃ±a")->original == "ñ");
}

TEST_CASE("correct text whose bytes happen to be valid UTF-8 is not garbled") {
    for (const char* text :
         {"SÃO PAULO", "«IRMÃ»", "NESCAFÉ®", "«\u00A0café\u00A0»", "à\u00A0€5", "„Fuß“", "VÝŠE",
          "PÄŤ", "PĂŞUNE", "Łódź", "ӨРІСІ", "РОССИЯ", "Ø½", "日本語", "está…”"}) {
        check_garbled(text, false);
    }
}

} // namespace rowcall::test

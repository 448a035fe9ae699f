#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rowcall {

/// Evidence that a text was decoded with the wrong encoding.
struct GarbledText {
    enum class Kind : std::uint8_t {
        replacement_character, ///< U+FFFD
        inner_byte_order_mark, ///< U+FEFF
        mojibake,              ///< UTF-8 that was read as a single-byte encoding
    };

    Kind kind;
    std::string_view found;    ///< the characters in the text
    std::string original;      ///< of mojibake: what they were
    std::string_view encoding; ///< of mojibake: the encoding that they were read as
};

/// The first such evidence in the UTF-8 `text`, from the offset `start` on.
std::optional<GarbledText> find_garbled_text(std::string_view text, std::size_t start = 0);
/// The evidence that starts at `offset`, given that `may_start_garbled_text` holds there.
std::optional<GarbledText> match_garbled_text(std::string_view text, std::size_t offset);

constexpr std::size_t garbled_prefix_size = 6;

/// A necessary condition on `garbled_prefix_size` bytes that clean text in any script seldom meets.
/// It has no branches, so that a loop over it is vectorised.
[[gnu::always_inline]] inline bool may_start_garbled_text(const char* text) {
    const auto get = [&](std::size_t offset) { return static_cast<std::uint8_t>(text[offset]); };
    // Matches both trail bytes that differ only in their lowest bit.
    const auto is_pair = [&](std::size_t offset, std::uint8_t lead, std::uint8_t trail) {
        return (get(offset) == lead) & ((get(offset + 1) | 1) == (trail | 1));
    };
    // One of Â Ã Ä Å Ă Ĺ, then a character that is neither ASCII nor a Latin-1 letter.
    const bool latin = (is_pair(0, 0xC3, 0x82) | is_pair(0, 0xC3, 0x84) |
                        ((get(0) == 0xC4) & ((get(1) == 0x82) | (get(1) == 0xB9)))) &
                       (get(2) >= 0xC2) & (get(2) != 0xC3);
    // Any Latin-1 letter, then a symbol or one of Œ Š Ž Ÿ, and more bytes that are not ASCII.
    const bool has_trail = (get(2) == 0xC2) | (get(2) == 0xE2) | (get(2) == 0xC6) |
                           (get(2) == 0xCB) | is_pair(2, 0xC5, 0x92) |
                           ((get(2) == 0xC5) & (get(3) >= 0xA0));
    const bool other_script = (get(0) == 0xC3) & has_trail & (get(4) >= 0x80);
    // Р or С as every second character, with no common letter between; or вЂ.
    const bool cyrillic = (is_pair(0, 0xD0, 0xA0) & ((get(2) != 0xD0) | (get(3) < 0x90)) &
                           (is_pair(4, 0xD0, 0xA0) | (get(2) == 0xE2))) |
                          (is_pair(0, 0xD0, 0xB2) & is_pair(2, 0xD0, 0x82));
    // √ or ├, then a character that is not ASCII; or the Ä of ‚Ä.
    const bool symbol =
        (get(0) == 0xE2) &
        ((((get(1) == 0x88) | (get(1) == 0x94)) & (get(3) >= 0xC2)) | is_pair(3, 0xC3, 0x84));
    const bool special = (get(0) == 0xEF) & ((get(1) | 4) == 0xBF);
    return latin | other_script | cyrillic | symbol | special;
}

/// A weaker condition that `may_start_garbled_text` implies, at a fraction of its cost.
[[gnu::always_inline]] inline bool has_garbled_lead_bytes(const char* text) {
    const auto get = [&](std::size_t offset) { return static_cast<std::uint8_t>(text[offset]); };
    return ((static_cast<std::uint8_t>(get(0) - 0xC3) < 2) & (get(2) >= 0xC2)) |
           ((get(0) == 0xD0) & (((get(1) | 1) == 0xA1) | ((get(2) == 0xD0) & (get(3) == 0x82)))) |
           (get(0) == 0xE2) | (get(0) == 0xEF);
}

} // namespace rowcall

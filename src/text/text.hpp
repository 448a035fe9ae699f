#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "util/swar.hpp"

namespace rowcall {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr char to_ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

constexpr bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/// Removes `prefix` from the start of `text`, if it is there.
inline bool consume_prefix(std::string_view& text, std::string_view prefix) {
    if (prefix.size() > text.size()) {
        return false;
    }
    for (std::size_t i = 0; i < prefix.size(); ++i) { // prefixes are too short for memcmp to pay
        if (text[i] != prefix[i]) {
            return false;
        }
    }
    text.remove_prefix(prefix.size());
    return true;
}

inline constexpr std::string_view no_break_spaces[] = {"\u00A0", "\u202F", "\u2007"};

/// The length of the space, tab or no-break space that starts the text; 0 if there is none.
inline std::size_t get_leading_padding_size(std::string_view text) {
    if (text.empty() || static_cast<unsigned char>(text.front()) < 0x80) {
        return text.starts_with(' ') || text.starts_with('\t') ? 1 : 0;
    }
    for (const std::string_view space : no_break_spaces) {
        if (text.starts_with(space)) {
            return space.size();
        }
    }
    return 0;
}

std::string_view strip_padding(std::string_view text);

inline std::string_view trim(std::string_view text) {
    const auto is_graphic = [](char c) { return static_cast<signed char>(c) > ' '; };
    return text.empty() || (is_graphic(text.front()) && is_graphic(text.back()))
               ? text
               : strip_padding(text);
}

inline bool is_ascii(std::string_view text) {
    std::uint64_t bits = 0;
    if (text.size() < sizeof bits) {
        return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    }
    for (std::size_t at = 0; at + sizeof bits < text.size(); at += sizeof bits) {
        bits |= load_word(text.data() + at);
    }
    return ((bits | load_word(text.data() + text.size() - sizeof bits)) & broadcast_byte(0x80)) ==
           0;
}
bool is_valid_utf8(std::string_view text);
bool equal_ignoring_ascii_case(std::string_view a, std::string_view b);
/// Whether there is a C0 or C1 control character or DEL, other than a tab or a line break.
bool has_control_character(std::string_view text);
std::size_t count_characters(std::string_view text);

/// The top bit of each byte from 0xCC up. Text without one is below U+0300, and so in form NFC.
constexpr std::uint64_t find_non_latin_bytes(std::uint64_t word) {
    return word & ((word & broadcast_byte(0x7F)) + broadcast_byte(0x100 - 0xCC)) &
           broadcast_byte(0x80);
}
/// The text in Unicode form NFC, in `scratch` if it had to change.
std::string_view normalize_nfc(std::string_view text, std::string& scratch);
/// The form in which names are compared: no case, one Unicode form, single spaces for `_` and
/// any run of white space.
std::string fold_name(std::string_view name);
std::string to_upper_case(std::string_view text);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> find_closest_match(std::string_view word,
                                              std::span<const std::string> candidates);

/// "a", "a or b", "a, b or c". A long list is cut, and says so.
std::string join_list(std::span<const std::string> items, std::string_view conjunction);

} // namespace rowcall

#include "text/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rowcall {
namespace {

std::size_t get_trailing_padding_size(std::string_view text) {
    if (text.empty() || static_cast<unsigned char>(text.back()) < 0x80) {
        return text.ends_with(' ') || text.ends_with('\t') ? 1 : 0;
    }
    for (const std::string_view space : no_break_spaces) {
        if (text.ends_with(space)) {
            return space.size();
        }
    }
    return 0;
}

/// Whether one letter carries more accents than any script has. Sorting them takes quadratic time.
bool has_too_many_combining_marks(std::string_view text) {
    constexpr std::size_t max_marks = 64;
    std::size_t marks = 0;
    while (marks + text.size() / 2 > max_marks && marks <= max_marks) {
        const utf8proc_category_t category = utf8proc_category(consume_character(text).code);
        const bool is_mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
        marks = is_mark ? marks + 1 : 0;
    }
    return marks > max_marks;
}

/// Text that is not UTF-8, or is no language's, comes back as it is.
std::string map_unicode(std::string_view text, int options) {
    if (has_too_many_combining_marks(text)) {
        return std::string(text);
    }
    utf8proc_uint8_t* bytes = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
    if (size == UTF8PROC_ERROR_NOMEM) {
        throw std::bad_alloc();
    }
    return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

/// Edits to turn one text into the other; swapping neighbours is one edit.
std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string_view strip_padding(std::string_view text) {
    while (const std::size_t size = get_leading_padding_size(text)) {
        text.remove_prefix(size);
    }
    while (const std::size_t size = get_trailing_padding_size(text)) {
        text.remove_suffix(size);
    }
    return text;
}

bool equal_ignoring_ascii_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, to_ascii_lower, to_ascii_lower);
}

bool has_control_character(std::string_view text) {
    unsigned char previous = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte < 0x20 && c != '\t' && !is_line_end(c)) || byte == 0x7F ||
            (previous == 0xC2 && byte < 0xA0)) {
            return true;
        }
        previous = byte;
    }
    return false;
}

std::size_t count_characters(std::string_view text) {
    std::string scratch;
    text = normalize_nfc(text, scratch);
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string_view normalize_nfc(std::string_view text, std::string& scratch) {
    // No character that NFC could change starts with one of these bytes: they start all below
    // U+0300, the Cyrillic alphabet, and the Han characters from U+4000.
    const auto is_nfc_stable = [](unsigned char byte) {
        return byte < 0xCC || byte == 0xD0 || byte == 0xD1 || (byte >= 0xE4 && byte <= 0xE9);
    };
    std::uint64_t high = 0;
    for (std::size_t at = 0; at < text.size() && text.size() >= sizeof high; at += sizeof high) {
        high |=
            find_non_latin_bytes(load_word(text.data() + std::min(at, text.size() - sizeof high)));
    }
    if ((text.size() >= sizeof high && high == 0) || std::ranges::all_of(text, is_nfc_stable)) {
        return text;
    }
    scratch = map_unicode(text, 0);
    return scratch;
}

std::string fold_name(std::string_view name) {
    std::string wide;
    if (!is_ascii(name)) {
        wide = map_unicode(name, UTF8PROC_CASEFOLD);
        name = wide;
    }
    std::string result;
    bool gap = false;
    while (!name.empty()) {
        const char c = name.front();
        const std::size_t space = c == '_' || is_line_end(c) ? 1 : get_leading_padding_size(name);
        if (space == 0) {
            if (gap && !result.empty()) {
                result += ' ';
            }
            result += to_ascii_lower(c);
        }
        gap = space > 0;
        name.remove_prefix(std::max<std::size_t>(space, 1));
    }
    return result;
}

std::string to_upper_case(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = consume_character(text);
        append_utf8(result, character.valid ? utf8proc_toupper(character.code) : character.code);
    }
    return result;
}

std::optional<std::string> find_closest_match(std::string_view word,
                                              std::span<const std::string> candidates) {
    constexpr std::size_t max_word_size = 100;
    const std::string expected = fold_name(word.substr(0, max_word_size));
    std::optional<std::string> best;
    std::size_t best_distance = max_word_size;
    for (const std::string& candidate : candidates) {
        const std::string other = fold_name(std::string_view(candidate).substr(0, max_word_size));
        const std::size_t shorter = std::min(expected.size(), other.size());
        const bool contained =
            shorter >= 3 && (expected.contains(other) || other.contains(expected));
        const std::size_t distance = compute_edit_distance(expected, other);
        if (distance < best_distance && (contained || distance <= (shorter + 1) / 3)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string format_suggestion(std::string_view word, std::span<const std::string> names) {
    if (const auto near = find_closest_match(word, names)) {
        return fmt::format(" Did you mean {}?", quote_text(*near));
    }
    return fmt::format(" Choose from {}.", escape_for_display(join_list(names, "or")));
}

std::string join_list(std::span<const std::string> items, std::string_view conjunction) {
    constexpr std::size_t max_count = 20;
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i == max_count) {
            return fmt::format("{} {} {} more", text, conjunction, items.size() - max_count);
        }
        if (i > 0) {
            text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
        }
        text += items[i];
    }
    return text;
}

} // namespace rowcall

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "util/swar.hpp"

// The words that label a total, in all supported languages. The list is in total_words.cpp.

namespace rowcall {

/// How strongly a cell's text indicates a total, in ascending order.
enum class TotalWord : std::uint8_t {
    none,
    contained, ///< among other words: "East Total", but also "Total Energies"
    ambiguous, ///< alone, but it has other meanings: "Sum", "Soma"
    alone,     ///< "Total", "Summe", "合計"
    subtotal,  ///< alone, and never a name: "Subtotal", "Grand total", "Zwischensumme"
};

TotalWord classify_total_word(std::string_view text);

/// What `text` may be the total of, if it starts or ends with a total word: "assets" for "Total
/// Assets" and "Assets total". The results are in the form of `normalize_words`.
std::vector<std::string> find_total_subjects(std::string_view text);

/// The case-folded words of `text`, without punctuation and separated by single spaces.
std::string normalize_words(std::string_view text);

/// The form in which the `label` of a `total` rule is compared: case-folded, without a final colon.
std::string normalize_label(std::string_view text);

/// A hash filter over the first and last four bytes of the total words. It has false positives,
/// which depend only on the text.
class TotalWordFilter {
public:
    TotalWordFilter();

    /// 1 if a text with these first and last four bytes may start or end with a total word, else 0.
    std::uint32_t test_edges(std::uint32_t first_bytes, std::uint32_t last_bytes) const {
        const std::uint32_t first = hash_bytes(first_bytes);
        const std::uint32_t last = hash_bytes(last_bytes);
        return (starts_[first / 32] >> first % 32 | ends_[last / 32] >> last % 32) & 1;
    }

    /// The same test for trimmed `text`, which needs `simd_padding` after it.
    bool test_text(std::string_view text) const {
        return text.size() >= edge_size &&
               test_edges(load_edge(text.data()),
                          load_edge(text.data() + text.size() - edge_size)) != 0;
    }

private:
    static constexpr std::size_t edge_size = 4;
    static constexpr int hash_bits = 15;
    using BitSet = std::array<std::uint32_t, (1U << hash_bits) / 32>;

    static std::uint32_t load_edge(const char* bytes) {
        return static_cast<std::uint32_t>(load_word(bytes));
    }
    /// Ignores ASCII case.
    static std::uint32_t hash_bytes(std::uint32_t bytes) {
        return (bytes | 0x2020'2020U) * 0x9E37'79B1U >> (32 - hash_bits);
    }
    static void insert_edge(BitSet& set, std::string_view edge);

    BitSet starts_{};
    BitSet ends_{};
};

const TotalWordFilter& get_total_word_filter();

} // namespace rowcall

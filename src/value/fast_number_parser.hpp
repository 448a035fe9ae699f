#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "util/swar.hpp"
#include "value/number.hpp"

namespace rowcall {

/// Parses a short canonical number such as -1234.50. What it does not accept
/// is left to `parse_number`, which defines what a number is.
///
/// It works in two steps. `load_ends` picks up a text's bytes. `read` is nothing but arithmetic on
/// 64-bit words, so a loop over many cells becomes vector code.
class FastNumberParser {
public:
    /// The decimal separator must be among the last eight bytes.
    static constexpr std::size_t max_decimal_count = 7;

    /// A text's first byte, and the 16 bytes up to its end, whatever stands before it.
    struct Ends {
        std::uint64_t first;
        WordPair last;
        std::uint64_t size;
    };

    struct ParseResult {
        std::int64_t units; ///< 0 unless accepted
        std::uint64_t decimals;
        std::uint64_t accepted; ///< 0 or 1
    };

    explicit FastNumberParser(const NumberFormat& format)
        : mark_(broadcast_byte(static_cast<std::uint8_t>(format.decimal.front() ^ '0'))),
          any_mark_(format.decimal.size() == 1 ? ~std::uint64_t{0} : 0),
          scale_(static_cast<std::uint64_t>(format.scale.value_or(max_digits))),
          minus_(format.negative.minus ? '-' : 0x100) {}

    /// `text` needs `simd_padding` around it.
    static Ends load_ends(std::string_view text) {
        const char* const end = text.data() + text.size();
        return {static_cast<unsigned char>(*text.data()),
                {load_word(end - 16), load_word(end - 8)},
                text.size()};
    }

    /// With `MayHaveMark` off, only whole numbers pass. With `ToScale`, the result has all the
    /// format's decimals. An accepted number has at most 15 digits, as a spreadsheet's has.
    template <bool MayHaveMark, bool ToScale = false>
    ParseResult read(const Ends& text) const {
        const std::uint64_t negative = ((text.first ^ minus_) - 1) >> 63;
        std::uint64_t size = text.size - negative;
        auto [head, tail] = extract_digits(text.last, size);
        std::uint64_t decimals = 0;
        std::uint64_t error_bits = size - 1; // the top bit tells, here and below
        if constexpr (MayHaveMark) {
            // Close the gap of the decimal separator by moving all that precedes it one byte to the
            // right.
            const std::uint64_t marks = find_zero_bytes(tail ^ mark_) & any_mark_;
            const std::uint64_t has_mark = 0 - ((marks | (0 - marks)) >> 63);
            const std::uint64_t up_to_mark = (marks ^ (marks - 1)) & has_mark;
            tail = (tail & ~up_to_mark) | ((tail << 8 | head >> 56) & up_to_mark);
            head <<= has_mark & 8;
            decimals = count_bytes(has_mark & ~up_to_mark);
            error_bits |= marks | (scale_ - decimals);
        }
        const std::uint64_t above_nine = broadcast_byte(0x76);
        error_bits |= 0 - (((head | tail | (head + above_nine) | (tail + above_nine)) &
                            broadcast_byte(0x80)) >>
                           7);
        if constexpr (ToScale) { // add zeros by moving all digits to the left
            const std::uint64_t missing = scale_ - decimals;
            const std::uint64_t shift = (missing & max_decimal_count) * 8;
            head = head >> shift | tail << 1 << (63 - shift);
            tail >>= shift;
            size += missing;
            decimals = scale_;
            error_bits |= max_decimal_count - missing;
        }
        error_bits |= WordPair::capacity - 1 - size;
        const std::uint64_t accepted = ~error_bits >> 63;
        const std::uint64_t units =
            (combine_eight_digits(head) * 100'000'000 + combine_eight_digits(tail)) &
            (0 - accepted);
        return {static_cast<std::int64_t>((units ^ (0 - negative)) + negative), decimals, accepted};
    }

    template <bool MayHaveMark, bool ToScale = false>
    ParseResult read(std::string_view text) const {
        return read<MayHaveMark, ToScale>(load_ends(text));
    }

private:
    /// Each of the last `size` bytes becomes its digit's value, and those before them zeros.
    static WordPair extract_digits(WordPair last, std::uint64_t size) {
        const std::uint64_t before = (WordPair::capacity - size) % WordPair::capacity;
        const std::uint64_t has_head = (before >> 3) - 1;
        const std::uint64_t shift = before % 8 * 8;
        const std::uint64_t tail_shift = shift & ~has_head;
        return {(last.head ^ broadcast_byte('0')) >> shift << shift & has_head,
                (last.tail ^ broadcast_byte('0')) >> tail_shift << tail_shift};
    }
    /// How many bytes are set, where each is all ones or all zeros.
    static std::uint64_t count_bytes(std::uint64_t word) {
        word &= broadcast_byte(1);
        word += word >> 32;
        word += word >> 16;
        return (word + (word >> 8)) & 0xFF;
    }

    std::uint64_t mark_;
    std::uint64_t any_mark_;
    std::uint64_t scale_;
    std::uint64_t minus_; ///< no byte, if the format has none
};

} // namespace rowcall

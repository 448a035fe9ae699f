#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace rowcall {

static_assert(std::endian::native == std::endian::little);

/// Text that is read eight bytes at a time needs this many readable bytes on either side.
constexpr std::size_t simd_padding = 16;

constexpr std::uint64_t broadcast_byte(std::uint8_t byte) {
    return 0x0101'0101'0101'0101U * byte;
}

inline std::uint64_t load_word(const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
}

/// The number whose eight decimal digits are the bytes of `word`, the first byte most significant.
constexpr std::uint64_t combine_eight_digits(std::uint64_t word) {
    word = (word * 10 + (word >> 8)) & 0x00FF'00FF'00FF'00FF;
    word = (word * 100 + (word >> 16)) & 0x0000'FFFF'0000'FFFF;
    return (word & 0xFFFF) * 10'000 + (word >> 32);
}

/// The top bit of each byte that is zero, and no other bit.
constexpr std::uint64_t find_zero_bytes(std::uint64_t word) {
    constexpr std::uint64_t low_bits = broadcast_byte(0x7F);
    return ~(((word & low_bits) + low_bits) | word | low_bits);
}

/// The offset of the first of these bytes, none of them NUL, from `from` on; or the text's size. It
/// looks at eight at a time; a search for each on its own would run far past the others.
template <class... Stops>
std::size_t find_any(std::string_view text, std::size_t from, Stops... stops) {
    for (; from < text.size() && text.size() >= 8; from += 8) {
        const std::size_t at = std::min(from, text.size() - 8);
        const std::uint64_t word = load_word(text.data() + at) >> (from - at) * 8;
        if (const auto found =
                (find_zero_bytes(word ^ broadcast_byte(static_cast<std::uint8_t>(stops))) | ...)) {
            return from + static_cast<std::size_t>(std::countr_zero(found)) / 8;
        }
    }
    while (from < text.size() && ((text[from] != stops) && ...)) {
        ++from;
    }
    return std::min(from, text.size());
}

/// The last 16 bytes up to a text's end, with `fill` taken out of (xor) the text's own bytes and
/// zeros for those before its start. `tail` holds the last eight.
struct WordPair {
    std::uint64_t head;
    std::uint64_t tail;

    static constexpr std::size_t capacity = 16;

    /// `size` is at most `capacity`.
    static WordPair load_ending_at(const char* end, std::size_t size, std::uint8_t fill = 0) {
        static constexpr auto masks = [] {
            std::array<char, 2 * capacity> bytes{};
            for (std::size_t i = capacity; i < bytes.size(); ++i) {
                bytes[i] = '\xFF';
            }
            return bytes;
        }();
        const char* mask = masks.data() + size;
        return {(load_word(end - 16) ^ broadcast_byte(fill)) & load_word(mask),
                (load_word(end - 8) ^ broadcast_byte(fill)) & load_word(mask + 8)};
    }
};

} // namespace rowcall

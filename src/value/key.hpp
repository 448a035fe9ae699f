#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/decimal.hpp"
#include "text/text.hpp"
#include "util/byte_buffer.hpp"

// A key is bytes that are equal for equal values: numbers by value, text in form NFC. Each tells
// where it ends, so the keys of several cells can be joined.

namespace rowcall {

/// The whole key of a blank cell.
constexpr char blank_key = '\0';

/// A key's first byte. Any lower one is the length of a short text, plus one.
enum KeyTag : std::uint8_t { long_text = 0xFD, small_number, large_number };

void append_large_key(ByteBuffer& key, const Decimal& number);
void append_long_key(ByteBuffer& key, std::string_view text);

/// The capacity that `put_key` needs.
constexpr std::size_t max_short_key_size = 1 + 2 * simd_padding;

/// Writes the key of a small number, and returns its size; 0 for any other.
inline std::size_t put_key(char* at, const Decimal& number) {
    auto units = static_cast<std::int32_t>(number.units);
    if (units != number.units || number.scale > UINT8_MAX) [[unlikely]] {
        return 0;
    }
    int scale = number.scale;
    for (; scale > 0 && units % 10 == 0; --scale) {
        units /= 10;
    }
    // The high byte first, so that keys ascend as numbers do.
    const std::uint64_t bytes = small_number | static_cast<std::uint64_t>(scale) << 8 |
                                std::uint64_t{std::byteswap(static_cast<std::uint32_t>(units))}
                                    << 16;
    std::memcpy(at, &bytes, sizeof bytes);
    return 6;
}

/// The same for a short text that is certainly in form NFC. It must have `simd_padding` after it.
inline std::size_t put_key(char* at, std::string_view text) {
    if (text.size() > 2 * simd_padding) {
        return 0;
    }
    const std::size_t second = text.size() > simd_padding ? simd_padding : 0;
    std::uint64_t needs_normalization = 0;
    for (const std::size_t offset : {std::size_t{0}, std::size_t{8}, second, second + 8}) {
        const std::uint64_t word = load_word(text.data() + offset);
        std::memcpy(at + 1 + offset, &word, sizeof word);
        needs_normalization |= find_non_latin_bytes(word);
    }
    *at = static_cast<char>(text.size() + 1);
    return needs_normalization == 0 ? text.size() + 1 : 0;
}

inline void append_key(ByteBuffer& key, const Decimal& number) {
    const std::size_t size = put_key(key.reserve_tail(max_short_key_size), number);
    if (size == 0) {
        append_large_key(key, number);
    } else {
        key.extend(size);
    }
}

inline void append_key(ByteBuffer& key, std::string_view text) {
    if (text.size() + 1 >= long_text || !is_ascii(text)) {
        append_long_key(key, text);
        return;
    }
    char* const at = key.extend(text.size() + 1);
    *at = static_cast<char>(text.size() + 1);
    copy_bytes(at + 1, text);
}

/// One cell's value, read back from a key.
struct KeyPart {
    std::string_view bytes;
    std::optional<Decimal> number;
    std::string_view text; ///< if it has no number; empty for a blank cell
};

/// Removes the first cell's part from a key.
KeyPart consume_key_part(std::string_view& key);
std::vector<KeyPart> split_key(std::string_view key);
/// The same as `consume_key_part(key).bytes`, without decoding them.
inline std::string_view consume_key_bytes(std::string_view& key) {
    const auto tag = static_cast<std::uint8_t>(key.front());
    if (tag == long_text || tag == large_number) [[unlikely]] {
        return consume_key_part(key).bytes;
    }
    const std::string_view bytes =
        key.substr(0, tag == small_number ? 6 : std::max<std::size_t>(tag, 1));
    key.remove_prefix(bytes.size());
    return bytes;
}

} // namespace rowcall

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "rowcall/decimal.hpp"

namespace rowcall {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Every power of ten that an Int128 holds.
inline constexpr auto powers_of_ten = [] {
    std::array<Int128, 39> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = powers[i - 1] * 10;
    }
    return powers;
}();

/// Appends "-1234.50" to a std::string or ByteBuffer.
template <class Text>
void append_plain(Text& out, const Decimal& number);

/// The nearest number with at most this many decimals; a half goes away from zero.
Decimal round_decimal(const Decimal& number, int decimals);

/// "1,412"
inline std::string format_integer(std::uint64_t count) {
    return Decimal{count}.to_grouped_string();
}

/// "1 row", "1,412 rows"
inline std::string format_count(std::uint64_t count, std::string_view noun) {
    return format_integer(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace rowcall

#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "types/text_validator.hpp"
#include "util/swar.hpp"
#include "value/digits.hpp"

// The checksum algorithms that identifiers share. A parameter named `digits` holds only digits.

namespace rowcall {

constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

constexpr bool is_all_digits(std::string_view text) {
    return std::ranges::all_of(text, is_digit);
}

constexpr int get_digit(char digit) {
    return digit - '0';
}

/// `digits` has at most 19 characters.
constexpr std::uint64_t parse_digits(std::string_view digits) {
    std::uint64_t value = 0;
    for (const char digit : digits) {
        value = value * 10 + get_digit(digit);
    }
    return value;
}

constexpr IdentifierError require_check_digits(bool is_valid) {
    return is_valid ? IdentifierError::none : IdentifierError::check_digits;
}

/// Multiplies the first digits by `weights`, and adds the products.
constexpr int get_weighted_sum(std::string_view digits, std::initializer_list<int> weights) {
    int sum = 0;
    std::size_t index = 0;
    for (const int weight : weights) {
        sum += weight * get_digit(digits[index++]);
    }
    return sum;
}

/// The Luhn sum modulo 10, which is 0 for a valid number.
constexpr int get_luhn_checksum(std::string_view digits) {
    int sum = 0;
    for (std::size_t index = 0; index < digits.size(); ++index) {
        const int digit = get_digit(digits[index]);
        sum += (digits.size() - index) % 2 == 0 ? digit * 2 % 10 + digit / 5 : digit;
    }
    return sum % 10;
}

/// ISO 7064 MOD 11,10.
constexpr bool is_valid_mod_11_10(std::string_view digits) {
    int checksum = 5;
    for (const char digit : digits) {
        checksum = ((checksum == 0 ? 10 : checksum) * 2 % 11 + get_digit(digit)) % 10;
    }
    return checksum == 1;
}

/// ISO 7064 MOD 97-10 over digits and upper-case letters, which count as 10 to 35.
class Mod97 {
public:
    void add(char c) { append(is_digit(c) ? get_digit(c) : c - 'A' + 10, is_digit(c) ? 10 : 100); }

    void add(std::string_view text) {
        for (const char c : text) {
            add(c);
        }
    }

    /// Adds the eight characters at `text` if all are digits, and returns whether they are.
    bool add_eight_digits(const char* text) {
        const std::uint64_t digits = load_word(text) ^ broadcast_byte('0');
        if (((digits | (digits + broadcast_byte(0x80 - 10))) & broadcast_byte(0x80)) != 0) {
            return false;
        }
        append(combine_eight_digits(digits), 100'000'000);
        return true;
    }

    std::uint64_t get_remainder() const { return value_ % 97; }

private:
    void append(std::uint64_t number, std::uint64_t radix) {
        constexpr std::uint64_t max_value = 100'000'000'000; // times any radix, it fits 64 bits
        value_ = (value_ < max_value ? value_ : value_ % 97) * radix + number;
    }

    std::uint64_t value_ = 0;
};

} // namespace rowcall

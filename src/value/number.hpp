#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// The most digits in a number, its decimals included. The rest of an Int128 is headroom for sums.
constexpr int max_digits = 32;

/// The ways in which a number may be marked as negative.
struct Negatives {
    bool minus = false;
    bool unicode_minus = false;
    bool trailing_minus = false;
    bool brackets = false;
    bool dr = false;
    bool cr = false;

    bool operator==(const Negatives&) const = default;
};

struct NegativeName {
    std::string_view name;
    bool Negatives::* flag;
};

inline constexpr NegativeName negative_names[] = {
    {"minus", &Negatives::minus},
    {"unicode-minus", &Negatives::unicode_minus},
    {"trailing-minus", &Negatives::trailing_minus},
    {"brackets", &Negatives::brackets},
    {"dr", &Negatives::dr},
    {"cr", &Negatives::cr},
};

struct NumberFormat {
    std::string decimal = ".";
    std::string grouping;
    bool indian_groups = false;
    Negatives negative{.minus = true};
    std::vector<std::string> symbols;
    std::optional<int> scale; ///< the most decimals that may be written
    bool exponent = false;

    bool operator==(const NumberFormat&) const = default;
};

/// Reads trimmed text, keeping the decimals it was written with.
std::optional<Decimal> parse_number(std::string_view text, const NumberFormat& format);

/// Reads a number as programs write it: a point, a minus, perhaps an exponent.
std::optional<Decimal> parse_plain_number(std::string_view text);

/// Writes a number in a form that `parse_number` reads back.
std::string format_number(const Decimal& number, const NumberFormat& format);

} // namespace rowcall

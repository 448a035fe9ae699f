#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// A Decimal in 18 bytes instead of 32, for state that a rule keeps for each of many groups.
class PackedDecimal {
public:
    PackedDecimal() = default;
    PackedDecimal(const Decimal& number)
        : units_(std::bit_cast<Bytes>(number.units)),
          scale_(static_cast<std::int16_t>(number.scale)) {}

    Decimal unpack() const { return {std::bit_cast<Int128>(units_), scale_}; }

private:
    using Bytes = std::array<char, sizeof(Int128)>;

    Bytes units_{};
    std::int16_t scale_ = 0;
};

} // namespace rowcall

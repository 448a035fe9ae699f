#pragma once

#include <cstdint>

#include "value/cell.hpp"

namespace rowcall {

/// What a cell holds if it is read in any common format. It tells data from prose outside the
/// table; no value is ever taken from such a reading.
enum class CommonValue : std::uint8_t {
    empty,
    text,
    date,
    whole_number,
    decimal_number,
};

constexpr bool is_number(CommonValue value) {
    return value == CommonValue::whole_number || value == CommonValue::decimal_number;
}

CommonValue classify_common_value(Cell cell);

} // namespace rowcall

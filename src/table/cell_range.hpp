#pragma once

#include <cstdint>

namespace rowcall {

/// A rectangle on a sheet, with inclusive bounds. Rows count from 1 and fields from 0.
struct CellRange {
    std::uint32_t first_row;
    std::uint32_t last_row;
    std::uint16_t first_field;
    std::uint16_t last_field;

    bool contains_field(std::size_t field) const {
        return field >= first_field && field <= last_field;
    }
};

} // namespace rowcall

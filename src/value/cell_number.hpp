#pragma once

#include <cstdint>
#include <expected>
#include <string>

#include "value/cell.hpp"
#include "value/cell_format.hpp"
#include "value/number.hpp"

// The value of a workbook's number cell in a number column: what it displays, at full precision.

namespace rowcall {

enum class NumberCellError : std::uint8_t {
    precision,       ///< more decimals than the column's scale, or more digits than are stored
    other_currency,  ///< not one of the column's symbols
    undeclared_sign, ///< a sign that the column's `negative` lacks, and that is not the stored one
    double_sign,     ///< a negative number in a format that writes a sign too
};

/// Reads a `cell` of kind `number` at the scale of `column_format`, without binary residue.
std::expected<Decimal, NumberCellError> read_number_cell(const Cell& cell,
                                                         const NumberFormat& column_format);

/// Whether `format` can give a number another value or verdict than General does.
bool affects_number(const CellFormat& format, const NumberFormat& column_format);

/// Whether the column reads a percentage as 19 rather than 0.19.
bool has_percent_symbol(const NumberFormat& column_format);

} // namespace rowcall

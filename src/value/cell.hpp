#pragma once

#include <string_view>

#include "text/text.hpp"

namespace rowcall {

class CellFormat;

/// The type that a file stores for a cell. The text of a workbook's typed cell is its stored value
/// in canonical form: 1234.5, 2026-01-05, 2026-01-05T09:30:00, TRUE.
enum class CellKind : char {
    text = '"',
    stray_quote = 's', ///< text whose opening quotation mark made the row unreadable
    number = 'n',
    date = 'd',
    time = 't',     ///< of day, without a date: 09:30:00
    duration = 'u', ///< its text is as displayed: 37:30
    boolean = 'b',
    error = 'e',
};

struct Cell {
    std::string_view text;
    CellKind kind = CellKind::text;
    /// The number format of a number, date or time; null for General. Valid while the table is
    /// open.
    const CellFormat* format = nullptr;
};

inline Cell trim(const Cell& cell) {
    return {trim(cell.text), cell.kind, cell.format};
}

/// The significant digits that a spreadsheet stores of a number.
constexpr int spreadsheet_digits = 15;

} // namespace rowcall

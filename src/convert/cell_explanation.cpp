#include "convert/cell_explanation.hpp"

#include <fmt/format.h>

#include "value/cell_display.hpp"
#include "value/cell_number.hpp"

namespace rowcall {
namespace {

bool is_time_or_duration(const Cell& cell) {
    return cell.kind == CellKind::time || cell.kind == CellKind::duration;
}

std::string explain_bad_number(const Cell& cell, const Column& column) {
    if (cell.kind == CellKind::date || is_time_or_duration(cell)) {
        return "The cell is formatted as a date or time. If it is a number, format it as one.";
    }
    const FormatSection* section = find_section(cell);
    if (section == nullptr) {
        return {};
    }
    const auto number = read_number_cell(cell, column.format.number);
    if (number) {
        return {};
    }
    switch (number.error()) {
    case NumberCellError::other_currency:
        return fmt::format(
            "The cell's format shows {}, and the column's symbol is {}. Convert the "
            "amount, or correct the format.",
            section->currency, join_list(column.format.number.symbols, "or"));
    case NumberCellError::undeclared_sign:
        return fmt::format(
            "The cell stores {}, and its format adds a sign. To read that sign, set negative = {}.",
            cell.text,
            section->has_sign_word()                   ? R"("cr" or "dr")"
            : section->sign_mark == SignMark::brackets ? R"("brackets")"
                                                       : R"("trailing-minus")");
    case NumberCellError::double_sign:
        return fmt::format(
            "The cell stores {}, and its format adds a second sign. Remove one of the two.",
            cell.text);
    case NumberCellError::precision: break;
    }
    const bool is_fraction =
        section->percent_count > 0 && !has_percent_symbol(column.format.number);
    return fmt::format("The cell stores {}, which has more digits than the column takes. {}",
                       cell.text,
                       is_fraction ? R"(To read it as a percentage, set symbol = "%".)"
                                   : "Round it in the workbook, or raise the column's scale.");
}

} // namespace

std::string explain_typed_cell(const Cell& cell, const Column& column, FindingCode code) {
    if (code == FindingCode::bad_number) {
        return explain_bad_number(cell, column);
    }
    if (code == FindingCode::bad_date && is_date(column.type()) && is_time_or_duration(cell)) {
        return "The cell holds a time or a duration, and no date.";
    }
    if (code == FindingCode::bad_date && column.type() == Type::date &&
        cell.kind == CellKind::date && cell.text.contains('T')) {
        return fmt::format(
            R"(The cell stores {}. Remove the time of day, or set type = "datetime".)", cell.text);
    }
    if (code == FindingCode::mangled_id && cell.kind == CellKind::date) {
        return fmt::format("The spreadsheet took what was typed for a date, and stored {}.",
                           cell.text);
    }
    if (code == FindingCode::spreadsheet_error && cell.text.starts_with('=')) {
        return "The formula was never calculated. Open the workbook in a spreadsheet, recalculate "
               "it, and save it.";
    }
    return {};
}

} // namespace rowcall

// Any format code parses and displays any cell, and the fast path's test of a format is sound.
// Input: a stored value on a line, then the code.
#include "value/cell_format.hpp"

#include "harness.hpp"
#include "value/cell_display.hpp"
#include "value/cell_number.hpp"

namespace rowcall::fuzz {

void try_input(std::string_view input) {
    const std::string stored = consume_line(input);
    const CellFormat format{std::string(input)};
    for (const CellKind kind : {CellKind::number, CellKind::date, CellKind::time}) {
        for (const auto precision : {DisplayPrecision::rounded, DisplayPrecision::full}) {
            require(stored.empty() || !format_displayed({stored, kind, &format}, precision).empty(),
                    "a value is never displayed as a blank");
        }
    }
    if (const FormatSection* section = format.find_date_section()) {
        format_section_date(*section, 0, -135'000'500);
    }
    if (format.text_section()) {
        format_section_text(*format.text_section(), stored);
    }
    for (const NumberFormat& column_format :
         {NumberFormat{}, NumberFormat{.symbols = {"%"}},
          NumberFormat{.negative = {.cr = true}, .symbols = {"€"}, .scale = 2}}) {
        const auto number = read_number_cell({stored, CellKind::number, &format}, column_format);
        require(affects_number(format, column_format) ||
                    number == read_number_cell({stored, CellKind::number}, column_format),
                "a format that has no effect reads as General does");
    }
}

} // namespace rowcall::fuzz

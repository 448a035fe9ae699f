#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowcall {

/// What a cell looks like before its column has a format.
enum class CellClass : std::uint8_t {
    blank, ///< empty, or a placeholder
    text,
    digits, ///< digits only: a code or a whole number
    amount, ///< a number with a separator, a sign or a symbol
    date,
};

constexpr bool is_numeric(CellClass cell_class) {
    return cell_class == CellClass::digits || cell_class == CellClass::amount;
}
constexpr bool is_value(CellClass cell_class) {
    return is_numeric(cell_class) || cell_class == CellClass::date;
}

/// Whether trimmed `text` commonly represents an empty date or number: "-", "n/a", "$ -".
bool is_placeholder(std::string_view text);

/// Whether the line `raw_text` only draws a rule, as in "-----,-----".
bool is_ruler(std::string_view raw_text);
/// Whether `text`, the only cell of a line, is a name, and not a row that was cut or not split.
bool is_heading_text(std::string_view text);

CellClass classify_cell(std::string_view text);
std::vector<CellClass> classify_cells(std::span<const std::string> texts);

} // namespace rowcall

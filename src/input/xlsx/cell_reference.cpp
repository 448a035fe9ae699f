#include "input/xlsx/cell_reference.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "value/digits.hpp"

namespace rowcall {
namespace {

std::optional<CellRange> consume_cell_address(std::string_view& text) {
    consume_prefix(text, "$");
    const std::size_t column_number = consume_column_number(text);
    consume_prefix(text, "$");
    std::uint32_t row = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), row);
    if (error != std::errc() || column_number == 0 || column_number > max_columns) {
        return std::nullopt;
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    const auto field = static_cast<std::uint16_t>(column_number - 1);
    return CellRange{row, row, field, field};
}

/// Removes `token`, in any case, and the spaces around it.
bool consume_formula_token(std::string_view& formula, std::string_view token) {
    formula = trim(formula);
    if (!equal_ignoring_ascii_case(formula.substr(0, token.size()), token)) {
        return false;
    }
    formula = trim(formula.substr(token.size()));
    return true;
}

} // namespace

std::optional<CellRange> consume_cell_range(std::string_view& text) {
    const auto first = consume_cell_address(text);
    const auto last =
        first && consume_prefix(text, ":") ? consume_cell_address(text) : std::nullopt;
    if (!last) {
        return std::nullopt;
    }
    return CellRange{std::min(first->first_row, last->first_row),
                     std::max(first->first_row, last->first_row),
                     std::min(first->first_field, last->first_field),
                     std::max(first->first_field, last->first_field)};
}

bool is_column_total_formula(std::string_view formula, std::size_t field) {
    const auto consume = [&](std::string_view token) {
        return consume_formula_token(formula, token);
    };
    if (!formula.contains(':')) {
        return false;
    }
    while (std::ranges::any_of(std::array{"=", "+", "-", "(", "ROUND(", "IFERROR("}, consume)) {
    }
    if (consume("SUBTOTAL(")) {
        formula.remove_prefix(std::min(formula.find(','), formula.size()));
        consume(",");
    } else if (!consume("SUM(")) {
        return false;
    }
    bool has_own_column = false;
    do {
        std::string_view argument = formula;
        // One row across several columns is a running balance, as in SUM(D2:E2) in E3.
        const auto range = consume_cell_range(argument);
        has_own_column =
            has_own_column ||
            (range && range->contains_field(field) &&
             (range->first_field == range->last_field || range->first_row < range->last_row));
        formula.remove_prefix(std::min(formula.find_first_of(",)"), formula.size()));
    } while (consume(","));
    while (consume(")")) {
    }
    // A tax on the sum, or a serial number that counts the rows above, is data.
    const bool is_scaled = consume("*") || consume("/");
    const bool is_offset =
        (consume("+") || consume("-")) && !formula.empty() && is_digit(formula.front());
    return has_own_column && !is_scaled && !is_offset;
}

} // namespace rowcall

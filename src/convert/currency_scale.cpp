#include "convert/currency_scale.hpp"

#include <algorithm>

#include "text/text.hpp"
#include "value/currency.hpp"

namespace rowcall {
namespace {

/// Reads `cell` with at most `scale` decimals, which rounds away a workbook's binary residue.
std::optional<Decimal> read_at_scale(Cell cell, ValueFormat format, int scale) {
    cell.text = trim(cell.text);
    format.number.scale = scale;
    return read_value(cell, format).transform([](const Value& value) { return value.number; });
}

} // namespace

void apply_currency(TypedBatch& rows, ColumnIndex column, std::vector<BadCell>& bad_cells) {
    const Column& declared = rows.schema->columns[column];
    const ColumnIndex code_column = *declared.currency;
    const ColumnArray& codes = rows.columns[code_column];
    ColumnArray& amounts = rows.columns[column];
    const std::size_t initial_count = bad_cells.size();
    std::string_view code;
    int scale = 0;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (!amounts.has_value(row)) {
            continue;
        }
        if (!codes.has_value(row)) {
            if (codes.states[row] != CellState::parse_failed && amounts.units[row] != 0) {
                bad_cells.push_back(
                    {row, static_cast<std::uint32_t>(code_column), FindingCode::missing_value});
            }
            continue;
        }
        if (!declared.has_currency_scale) {
            continue;
        }
        if (codes.texts[row] != code) {
            code = codes.texts[row];
            scale = get_minor_units(code);
        }
        std::optional<Decimal> amount = amounts.number(row);
        if (amount->scale > scale) {
            amount = read_at_scale(RowView(rows, row).cell(column), declared.format, scale);
        }
        if (amount) {
            amounts.set(row, amounts.states[row], amount->widen(scale), {});
        } else {
            amounts.set(row, CellState::parse_failed, {}, {});
            bad_cells.push_back({row, static_cast<std::uint32_t>(column), FindingCode::bad_number});
        }
    }
    if (bad_cells.size() > initial_count) {
        const auto get_key = [](const BadCell& cell) {
            return std::tuple(cell.row, cell.column, cell.code);
        };
        std::ranges::sort(bad_cells, {}, get_key);
        bad_cells.erase(std::ranges::unique(bad_cells, {}, get_key).begin(), bad_cells.end());
    }
}

} // namespace rowcall

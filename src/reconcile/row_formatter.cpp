#include "reconcile/row_formatter.hpp"

#include <algorithm>

#include "export/csv.hpp"
#include "types/date.hpp"
#include "value/cell_display.hpp"

namespace rowcall {
namespace {

/// A workbook's typed cell in the form that the schema expects of CSV.
std::string format_in_declared_form(Cell cell, const Column& column) {
    if (const auto date_time = cell.kind == CellKind::date && is_date(column.type())
                                   ? read_date_time(cell, column.format)
                                   : std::nullopt) {
        return column.format.dates.front().format(*date_time);
    }
    if (const auto value = cell.kind == CellKind::number && is_number(column.type())
                               ? read_value(cell, column.format)
                               : std::nullopt) {
        return format_number(value->number, column.format.number);
    }
    if (cell.kind == CellKind::boolean && column.type() == Type::boolean) {
        return (cell.text == "TRUE" ? column.format.true_values : column.format.false_values)
            .front();
    }
    return format_displayed(cell, DisplayPrecision::full);
}

} // namespace

RowFormatter::RowFormatter(const Schema& schema, const TableReader& table)
    : schema_(schema),
      delimiter_(table.layout.delimiter.value_or(schema.file.delimiter.value_or(','))),
      has_text_lines_(table.format.has_text_lines),
      columns_by_field_(table.header.map_fields_to_columns()) {
    for (ColumnIndex column = 0; column < schema.columns.size(); ++column) {
        if (const auto field = table.header.fields[column];
            field && schema.columns[column].fill_down) {
            fill_down_columns_.push_back({*field});
        }
    }
}

void RowFormatter::track_fill_down(const Batch& batch, std::size_t begin, std::size_t end) {
    for (auto& [field, value] : fill_down_columns_) {
        for (std::size_t index = end; index-- > begin;) {
            const Row& row = batch.rows[index];
            const bool is_damaged = row.parse_error != ParseError::none;
            if (is_damaged || !trim(row.cell(field).text).empty()) {
                value = is_damaged ? "" : format_cell(row, field);
                break;
            }
        }
    }
}

std::string RowFormatter::format_cell(const Row& row, std::size_t field) const {
    const auto column = field < columns_by_field_.size() ? columns_by_field_[field] : std::nullopt;
    return column ? format_in_declared_form(row.cell(field), schema_.columns[*column])
                  : format_displayed(row.cell(field), DisplayPrecision::full);
}

std::string_view RowFormatter::format_data_row(const Row& row) {
    const auto needs_value = [&](const FillDownColumn& column) {
        return trim(row.cell(column.field).text).empty();
    };
    if (has_text_lines_ && std::ranges::none_of(fill_down_columns_, needs_value)) {
        return row.get_raw_text(line_);
    }
    std::vector<std::string> cells(std::max(row.fields, row.stored));
    for (std::size_t field = 0; field < cells.size(); ++field) {
        cells[field] = format_cell(row, field);
    }
    for (const FillDownColumn& column : fill_down_columns_) {
        if (needs_value(column)) {
            cells[column.field] = column.value;
        }
    }
    return join_cells(cells);
}

std::string_view RowFormatter::format_other_row(const Row& row) {
    if (has_text_lines_) {
        return row.get_raw_text(line_);
    }
    std::vector<std::string> cells = row.texts();
    cells.resize(row.stored);
    return join_cells(cells);
}

std::string_view RowFormatter::join_cells(const std::vector<std::string>& cells) {
    line_.clear();
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) {
            line_ += delimiter_;
        }
        if (schema_.file.quoting) {
            append_csv_cell(line_, cell, delimiter_);
        } else {
            line_ += cell;
        }
    }
    return line_;
}

} // namespace rowcall

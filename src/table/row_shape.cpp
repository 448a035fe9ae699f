#include "table/row_shape.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace rowcall {

RowShape::RowShape(const Schema& schema, const Header& header, bool is_workbook) {
    if (header.found == 0) {
        return;
    }
    const FileOptions& file = schema.file;
    const std::size_t trailing = file.trailing_delimiter && !is_workbook ? 1 : 0;
    width_ = header.width();
    min_fields_ = file.short_rows || is_workbook ? 1 : width_ + trailing;
    max_fields_ = header.names.size() + trailing;
    tolerates_overflow_ = file.extra_columns == ExtraColumns::ignore;
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        if (header.fields[index]) {
            bound_columns_.push_back({&schema.columns[index], *header.fields[index]});
        }
    }
    std::ranges::sort(bound_columns_, {}, &BoundColumn::field);
    for (const BoundColumn& bound : bound_columns_) {
        if (!is_number(bound.column->type()) && !is_date(bound.column->type())) {
            continue;
        }
        typed_columns_.push_back(bound);
        if (!std::ranges::contains(format_columns_, bound.column->format, &Column::format)) {
            format_columns_.push_back(bound.column);
        }
    }
}

bool RowShape::is_multiline(std::size_t field) const {
    const auto found = std::ranges::find(bound_columns_, field, &BoundColumn::field);
    return found != bound_columns_.end() && found->column->multiline == true;
}

void RowShape::validate_width(Row& row) const {
    if (bound_columns_.empty() || row.parse_error != ParseError::none) {
        return;
    }
    for (std::size_t field = width_; field < row.fields; ++field) {
        row.overflows = row.overflows || !trim(row.cell(field).text).empty();
    }
    if (!accepts_field_count(row.fields) || (row.overflows && !tolerates_overflow_)) {
        row.parse_error = ParseError::field_count;
    }
}

bool RowShape::parses(Cell cell, const Column& column) {
    return read_value({trim(cell.text), cell.kind}, column.format).has_value();
}

bool RowShape::has_width(std::size_t fields) const {
    // With no date or number to go by, a short line is no sign of a row.
    return !bound_columns_.empty() && accepts_field_count(fields) &&
           (!typed_columns_.empty() || fields >= width_);
}

bool RowShape::reads_as_row(std::span<const Cell> cells) const {
    bool reads = false;
    find_ways(cells, [&](std::size_t) { reads = true; });
    return reads && has_width(cells.size());
}

bool RowShape::has_date_and_amount(std::span<const Cell> cells) const {
    std::optional<std::size_t> date;
    std::optional<std::size_t> amount;
    for (std::size_t field = 0; field < cells.size(); ++field) {
        const Cell cell{trim(cells[field].text), cells[field].kind};
        for (const Column* column : format_columns_) {
            const auto value = cell.text.empty() ? std::nullopt : read_value(cell, column->format);
            if (value && is_date(column->type())) {
                date = field;
            } else if (value && is_amount(column->type()) &&
                       cell.text.contains(
                           cell.kind == CellKind::number ? "." : column->format.number.decimal)) {
                amount = field;
            }
        }
    }
    const auto is_money_at_width = [&](const BoundColumn& bound) {
        return bound.column->type() == Type::money && has_width(cells.size()) &&
               bound.field < cells.size() && bound.field != date &&
               parses(cells[bound.field], *bound.column);
    };
    return date &&
           ((amount && amount != date) || std::ranges::any_of(typed_columns_, is_money_at_width));
}

bool RowShape::fills_required_cells(std::span<const Cell> cells) const {
    return std::ranges::all_of(bound_columns_, [&](const BoundColumn& bound) {
        return bound.column->may_be_blank() || bound.column->fill_down ||
               (bound.field < cells.size() && !trim(cells[bound.field].text).empty());
    });
}

bool RowShape::looks_like_data(std::span<const Cell> cells) const {
    return (reads_as_row(cells) && fills_required_cells(cells)) || has_date_and_amount(cells);
}

bool RowShape::has_column(bool (*has_type)(Type)) const {
    return std::ranges::any_of(
        typed_columns_, [&](const BoundColumn& bound) { return has_type(bound.column->type()); });
}

bool RowShape::fits_types(std::span<const Cell> cells) const {
    bool has_amount = false;
    for (const auto& [column, field] : typed_columns_) {
        const std::string_view text = field < cells.size() ? trim(cells[field].text) : "";
        if (text.empty() || std::ranges::contains(column->blank_values, text)) {
            continue;
        }
        if (!parses(cells[field], *column)) {
            return false;
        }
        has_amount = has_amount || is_amount(column->type());
    }
    return (has_amount || !has_column(is_amount)) && fills_required_cells(cells) &&
           reads_as_row(cells.first(std::min(cells.size(), std::max(width_, min_fields_))));
}

} // namespace rowcall

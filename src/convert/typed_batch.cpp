#include "convert/typed_batch.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "convert/cell_explanation.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "types/date.hpp"
#include "value/cell_display.hpp"

namespace rowcall {

void TypedBatch::exclude_row(std::size_t row) {
    is_excluded[row] = 1;
    for (ColumnArray& values : columns) {
        if (values.field) {
            values.set(row, CellState::blank, {}, {});
        }
    }
}

DateTime RowView::date_time(ColumnIndex column) const {
    const ValueFormat& format = schema().columns[column].format;
    const auto date_time = read_date_time({text(column), cell(column).kind}, format);
    // A cell that was filled down has the text of a workbook's date cell, but not its kind.
    return date_time ? *date_time
                     : read_date_time({text(column), CellKind::date}, format).value_or(DateTime{});
}

Cell RowView::cell(ColumnIndex column) const {
    const auto field = rows_->columns[column].field;
    return field ? source().cell(*field) : Cell{};
}

void RowView::append_written_key(ByteBuffer& key, ColumnIndex column) const {
    const ColumnArray& values = rows_->columns[column];
    // The cells of a damaged row were never read, so they are read here.
    const Cell written = trim(cell(column));
    const auto value = values.type == Type::text
                           ? std::nullopt
                           : read_value(written, rows_->schema->columns[column].format);
    if (value) {
        rowcall::append_key(key, value->number);
    } else if (written.text.empty()) {
        key += blank_key;
    } else {
        rowcall::append_key(key, written.text);
    }
}

void RowView::append_joined_key(ByteBuffer& key, std::span<const ColumnIndex> columns) const {
    // Common cells are written through a local pointer, with no branch on their length or on being
    // blank, because such branches cannot be predicted.
    char* start = key.reserve_tail(columns.size() * max_short_key_size);
    char* at = start;
    const std::size_t row = index_;
    const ColumnArray* const all = rows_->columns.data();
    const CellState worst = rows_->is_excluded[row] == 0 ? CellState::blank : CellState::valid;
    for (const ColumnIndex column : columns) {
        const ColumnArray& values = all[column];
        const CellState state = values.states[row];
        std::size_t size = 0;
        if (state <= worst && values.type != Type::text) {
            static_assert(blank_key == 0);
            const std::size_t has_value = state == CellState::valid ? 1 : 0;
            Decimal number = values.number(row);
            number.units |= 1 - has_value; // a blank cell's 0 would have zeros to strip
            size = 1 + (put_key(at, number) - 1) * has_value;
            *at = static_cast<char>(small_number * has_value);
        } else if (state == CellState::valid) {
            size = put_key(at, values.texts[row]);
        }
        at += size;
        if (size == 0) {
            key.extend(static_cast<std::size_t>(at - start));
            append_key(key, column);
            at = start = key.reserve_tail(columns.size() * max_short_key_size);
        }
    }
    key.extend(static_cast<std::size_t>(at - start));
}

std::string RowView::format_value(ColumnIndex column) const {
    ByteBuffer key;
    append_key(key, column);
    std::string_view rest = key.view();
    return format_canonical(consume_key_part(rest), rows_->schema->columns[column].format);
}

inline std::optional<Decimal> RowView::get_affected_amount() const {
    Decimal impact;
    bool has_impact = false;
    for (const ColumnIndex column : rows_->schema->file.impact) {
        if (state(column) == CellState::absent && rows_->schema->columns[column].optional) {
            continue;
        }
        if (!rows_->columns[column].is_known(index_)) {
            return std::nullopt;
        }
        const Decimal amount = number(column).abs();
        impact.scale = has_impact ? impact.scale : amount.scale;
        impact += amount;
        has_impact = true;
    }
    return has_impact ? std::optional(impact) : std::nullopt;
}

void RowView::populate_finding(PendingFinding& finding) const {
    finding.rejects_row = true;
    finding.row = source().number;
    finding.line = source().line;
    finding.amount = get_affected_amount();
    const std::vector<ColumnIndex>& impact = schema().file.impact;
    if (const auto codes =
            impact.empty() ? std::nullopt : schema().columns[impact.front()].currency) {
        if (rows_->columns[*codes].has_value(index_)) {
            finding.currency = text(*codes);
        } else if (finding.amount && !finding.amount->is_zero()) {
            finding.amount.reset();
        }
    }
}

void RowView::populate_finding(PendingFinding& finding, ColumnIndex column) const {
    populate_finding(finding);
    finding.column = static_cast<int>(column);
    finding.field = static_cast<int>(field(column).value_or(PendingFinding::none));
    const Cell quoted = cell(column);
    if (quoted.format == nullptr) {
        finding.value.emplace().borrow(quoted.text);
    } else {
        const bool is_text = rows_->columns[column].type == Type::text;
        finding.value =
            format_displayed(quoted, is_text ? DisplayPrecision::full : DisplayPrecision::rounded);
    }
    if (finding.code == FindingCode::bad_identifier) {
        if (const TextValidator* validator = schema().columns[column].format.validator) {
            finding.detail = validator->explain_error(finding.value->text());
        }
    }
    if (quoted.kind != CellKind::text && finding.detail.empty()) {
        finding.detail = explain_typed_cell(quoted, schema().columns[column], finding.code);
    }
}

PendingFinding RowView::make_finding(FindingCode code) const {
    PendingFinding made{code};
    populate_finding(made);
    return made;
}

PendingFinding RowView::make_finding(FindingCode code, ColumnIndex column) const {
    PendingFinding made{code};
    populate_finding(made, column);
    made.value = std::string(made.value->text());
    return made;
}

PendingFinding make_line_finding(const Row& row, FindingCode code) {
    return {.code = code,
            .rejects_row = row.kind == RowKind::data,
            .row = row.number,
            .line = row.line,
            .value = row.get_raw_text()};
}

std::string describe_key(const Schema& schema, std::span<const ColumnIndex> columns,
                         std::string_view key) {
    std::string text;
    for (const ColumnIndex index : columns) {
        const Column& column = schema.columns[index];
        const std::string value =
            quote_text(format_canonical(consume_key_part(key), column.format));
        text.reserve(text.size() + column.name.size() + value.size() + 3);
        text.append(text.empty() ? "" : ", ").append(column.name).append(" ").append(value);
    }
    return text;
}

} // namespace rowcall

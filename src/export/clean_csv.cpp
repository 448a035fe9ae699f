#include "export/clean_csv.hpp"

#include <algorithm>

#include "export/csv.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// The common types are written in place, which is several times as fast as `format_canonical`.
void append_clean(ByteBuffer& out, RowView row, ColumnIndex index, const Column& column) {
    switch (column.type()) {
    case Type::text: append_csv_cell(out, row.text(index)); break;
    case Type::date: append_iso(out, row.day(index)); break;
    case Type::datetime: append_iso(out, row.date_time(index)); break;
    case Type::integer:
    case Type::decimal:
    case Type::money:
        append_plain(out, column.sign ? get_number_without_marker(row, index) : row.number(index));
        break;
    default: out += format_canonical(row.number(index), column.format);
    }
}

} // namespace

Decimal get_number_without_marker(RowView row, ColumnIndex index) {
    const Column& column = row.schema().columns[index];
    if (column.is_unsigned()) {
        return row.number(index).abs();
    }
    ByteBuffer marker;
    row.append_key(marker, column.sign->column);
    return std::ranges::contains(column.sign->negative_keys, marker.view()) ? -row.number(index)
                                                                            : row.number(index);
}

CleanCsv::CleanCsv(const Schema& schema, Output& out) : out_(out) {
    std::string header;
    for (const Column& column : schema.columns) {
        append_csv_cell(header, column.name);
        header += &column == &schema.columns.back() ? '\n' : ',';
    }
    out_.write(header);
}

void CleanCsv::process_batch(BatchContext& context) const {
    const TypedBatch& rows = context.rows;
    ByteBuffer& text = context.state.emplace<ByteBuffer>();
    text.reserve_tail(rows.batch->progress.bytes + rows.batch->progress.bytes / 8);
    const std::span<const Column> columns = rows.schema->columns;
    const std::span<const ColumnArray> values = rows.columns;
    const std::size_t size = rows.size();
    for (std::size_t index = 0; index < size; ++index) {
        for (ColumnIndex column = 0; column < columns.size(); ++column) {
            if (values[column].has_value(index)) {
                append_clean(text, RowView(rows, index), column, columns[column]);
            } else if (columns.size() == 1) {
                text += "\"\""; // an empty line would not be a row
            }
            text += column + 1 < columns.size() ? ',' : '\n';
        }
    }
}

void CleanCsv::merge_batch(BatchContext& context) {
    out_.write(context.get_state<ByteBuffer>().view());
}

} // namespace rowcall

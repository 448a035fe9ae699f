#include "export/marked_copy.hpp"

#include <algorithm>
#include <forward_list>

#include <fmt/format.h>

#include "export/marked_sheet.hpp"
#include "export/summary_sheet.hpp"
#include "export/workbook_writer.hpp"
#include "finding/finding_store.hpp"
#include "schema/describe.hpp"
#include "value/cell_display.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// The number format with which `cell` means what it did in its file.
std::string_view select_number_format(const Cell& cell) {
    if (cell.format != nullptr) {
        return cell.format->code();
    }
    if (cell.kind == CellKind::date) {
        return cell.text.contains('T') ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd";
    }
    if (cell.kind == CellKind::time) {
        return "hh:mm:ss";
    }
    constexpr std::size_t max_general_digits = 11; // General shows more with an exponent
    return cell.text.size() > max_general_digits && std::ranges::all_of(cell.text, is_digit)
               ? "0"
               : "General";
}

} // namespace

void MarkedCopy::start(const TableReader& table) {
    const auto& names = table.header.names;
    if (const auto found = std::ranges::find_if(names, is_problem_column_name);
        found != names.end()) {
        const auto field = static_cast<std::size_t>(found - names.begin());
        old_problem_field_ =
            std::ranges::contains(table.header.fields, field) ? std::nullopt : std::optional(field);
    }
}

std::size_t MarkedCopy::find_format_id(const Cell& cell) {
    if (cell.kind == CellKind::text) {
        return 0;
    }
    const std::string_view code = select_number_format(cell);
    if (const auto found = format_ids_.find(code); found != format_ids_.end()) {
        return found->second;
    }
    number_formats_.emplace_back(code);
    return format_ids_[std::string(code)] = number_formats_.size() - 1;
}

void MarkedCopy::retain_row(const Row& row, RecordLog& log) {
    last_row_number_ = std::max(last_row_number_, row.number);
    if (row.number > max_sheet_rows) {
        return;
    }
    // A damaged row stays in one cell, so that it cannot pass with its cells under the wrong
    // headers. So does a line that a pattern matches, which expects the delimiters as they were.
    const bool has_columns = row.kind == RowKind::header || row.kind == RowKind::total ||
                             (row.kind == RowKind::data && row.parse_error == ParseError::none);
    const std::string line =
        has_columns || row.form == Row::Form::copied_cells ? "" : row.get_raw_text();
    const std::size_t field_count = line.empty() ? row.fields : 1;
    row_.number = row.number;
    row_.kind = row.kind;
    row_.cells.assign(field_count, {});
    std::forward_list<std::string> displayed_texts;
    for (std::size_t field = 0; field < field_count; ++field) {
        Cell cell = line.empty() ? row.cell(field) : Cell{line};
        if (cell.text.empty() || (field == old_problem_field_ && row.kind != RowKind::title)) {
            continue;
        }
        if (cell.format != nullptr && !is_writable_number_format(cell.format->code())) {
            cell = {displayed_texts.emplace_front(format_displayed(cell, DisplayPrecision::full))};
        }
        row_.cells[field] = {cell.text, cell.kind, find_format_id(cell)};
        columns_.resize(std::max(columns_.size(), field + 1), {get_column_width("")});
        // A guide row or a title may overflow its cells.
        if (ColumnExtent& extent = columns_[field];
            has_columns && cell.text.size() > extent.max_text_size && !is_guide_text(cell.text)) {
            extent.max_text_size = cell.text.size();
            extent.width = std::max(extent.width, get_column_width(format_displayed(cell)));
        }
    }
    row_.write(log);
}

void MarkedCopy::merge_batch(BatchContext& context) {
    const Batch& batch = *context.rows.batch;
    for (std::size_t index = 0; index < batch.rows.size(); ++index) {
        entry_keys_.compute_keys({context.rows, index}, row_.entry_keys);
        retain_row(batch.rows[index], rows_);
    }
    row_.entry_keys.clear();
    for (const Row& row : batch.non_data_rows) {
        retain_row(row, row.kind == RowKind::total ? rows_ : non_data_rows_);
    }
}

void MarkedCopy::write(const Result& result, const std::string& name, Output& output) const {
    WorkbookWriter book(name);
    if (last_row_number_ > max_sheet_rows) {
        book.fail(
            fmt::format("the file has {} rows, and Excel's limit is 1,048,576; use an HTML or JSON "
                        "report instead",
                        format_integer(last_row_number_)));
    }
    lxw_worksheet* sheet =
        book.add_sheet(sheet_name_.value_or(result.layout.sheet.value_or("Data")));
    MarkedSheet::Geometry geometry{result.layout.header_row, columns_.size()};
    // Without a header, nothing would tell a later check to ignore the column.
    if (geometry.header_row > 0 && geometry.width < max_columns) {
        geometry.problem_field = old_problem_field_.value_or(geometry.width);
    }
    const std::size_t field_count =
        std::max(geometry.width, geometry.problem_field.value_or(0) + 1);
    for (std::size_t field = 0; field < field_count; ++field) {
        const double width = field < columns_.size() ? columns_[field].width : get_column_width("");
        book.set_column(sheet, field,
                        field == geometry.problem_field ? MarkedSheet::problem_column_width : width,
                        {});
    }
    if (const auto header = static_cast<lxw_row_t>(geometry.header_row); header > 0) {
        worksheet_freeze_panes(sheet, header <= 10 ? header : 0, 0);
        book.require(worksheet_repeat_rows(sheet, header - 1, header - 1));
        book.require(worksheet_autofilter(sheet, header - 1, 0,
                                          static_cast<lxw_row_t>(last_row_number_ - 1),
                                          static_cast<lxw_col_t>(field_count - 1)));
    }

    MergingReader<RetainedRowCursor> rows;
    if (result.lines.total > 0) { // half a table must not look like the whole
        rows.add_cursor(rows_);
        rows.add_cursor(non_data_rows_);
    }
    MarkedSheet marked_sheet(book, sheet, geometry, number_formats_, rows);
    result.store->read(result.causes, [&](const Finding& finding) {
        marked_sheet.add_finding(
            finding, finding.cause->code == FindingCode::unbalanced
                         ? entry_keys_.find_key_index(result.store->summary(finding.cause->id).rule)
                         : std::nullopt);
        return true;
    });
    marked_sheet.write_rows_before(UINT64_MAX);
    const std::uint64_t finding_count = marked_sheet.get_finding_count();
    add_summary_sheet(
        book, result,
        finding_count > MarkedSheet::max_note_count
            ? fmt::format("All {} findings are coloured, but only the first {} have a note.",
                          format_integer(finding_count),
                          format_integer(MarkedSheet::max_note_count))
            : "");
    book.finish(output, thread_count_);
}

} // namespace rowcall

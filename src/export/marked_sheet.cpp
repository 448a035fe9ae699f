#include "export/marked_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "report/phrases.hpp"
#include "table/header.hpp"
#include "text/unicode.hpp"
#include "types/date.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_message_size = 1000;

/// Returns nullopt if a sheet cannot store `cell` as a date or time.
std::optional<lxw_datetime> to_sheet_time(const RetainedCell& cell) {
    const bool has_date = cell.kind == CellKind::date;
    if (!has_date && cell.kind != CellKind::time) {
        return std::nullopt;
    }
    const std::string text = (has_date ? "" : "2000-01-01T") + std::string(cell.text);
    const auto value = read_date_time({text, CellKind::date}, {.type = Type::datetime});
    if (!value || value->offset || value->day < make_day(1900, 1, 1)) {
        return std::nullopt;
    }
    const Day day = has_date ? value->day : 0;
    const double fraction =
        value->fraction.empty() ? 0 : std::stod(fmt::format("0.{}", value->fraction));
    return lxw_datetime{get_year(day),           get_month(day), get_day_of_month(day), 0, 0,
                        value->second + fraction};
}

/// Not every spreadsheet fits a row's height to wrapped text when it opens a file.
std::optional<double> get_row_height(std::string_view problem) {
    const double line_count = std::ceil(static_cast<double>(get_display_width(problem)) * 1.1 /
                                        MarkedSheet::problem_column_width);
    return line_count > 1 ? std::optional(LXW_DEF_ROW_HEIGHT * std::min(line_count, 20.0))
                          : std::nullopt;
}

} // namespace

MarkedSheet::MarkedSheet(WorkbookWriter& book, lxw_worksheet* sheet, const Geometry& geometry,
                         std::span<const std::string> number_formats,
                         MergingReader<RetainedRowCursor>& rows)
    : book_(book),
      sheet_(sheet),
      geometry_(geometry),
      number_formats_(number_formats),
      rows_(rows),
      formats_(number_formats.size()) {}

void MarkedSheet::add_finding(const Finding& finding, std::optional<std::size_t> entry_index) {
    write_rows_before(finding.row);
    if (rows_.at_end() || rows_.get_current().get_row().number != finding.row) {
        return; // a blank line, which is not retained
    }
    const FindingGroup& cause = *finding.cause;
    const bool is_error = cause.severity == Severity::error;
    const std::string message =
        escape_for_display(truncate_text(finding.message(), max_message_size));
    CellMark& mark = marks_[finding.field.value_or(0)];
    mark.highlight =
        std::max(mark.highlight, is_error ? Highlight::bad_cell : Highlight::warned_cell);
    if (++finding_count_ <= max_note_count && mark.note.size() < 10 * max_message_size) {
        mark.note += fmt::format("{} [{}]\n", message, get_name(cause.code));
    }
    has_error_ = has_error_ || is_error;
    add_problem(fmt::format(
        "{}{}{}{}", is_error ? "" : "Warning: ", escape_for_display(finding.column.value_or("")),
        finding.column ? ": " : "", message));
    if (const auto& keys = rows_.get_current().get_row().entry_keys;
        entry_index && *entry_index < keys.size()) {
        unbalanced_entries_.resize(keys.size());
        unbalanced_entries_[*entry_index].emplace(keys[*entry_index], finding.row);
    }
}

void MarkedSheet::write_rows_before(std::uint64_t end_number) {
    for (; !rows_.at_end() && rows_.get_current().get_row().number < end_number; rows_.advance()) {
        add_entry_problems(rows_.get_current().get_row());
        write_row(rows_.get_current().get_row());
        marks_.clear();
        problem_.clear();
        has_error_ = false;
    }
}

lxw_format* MarkedSheet::get_format(Highlight highlight, std::size_t format_id) {
    constexpr std::array<std::optional<lxw_color_t>, highlight_count> fills = {
        std::nullopt, 0xFDECEB, 0xFFE699, 0xFF9C94, header_fill};
    lxw_format*& format = formats_[format_id][std::to_underlying(highlight)];
    if (format == nullptr) {
        format = book_.get_format({.number_format = number_formats_[format_id],
                                   .fill = fills[std::to_underlying(highlight)],
                                   .is_bold = highlight == Highlight::header});
    }
    return format;
}

void MarkedSheet::add_problem(std::string_view text) {
    if (problem_.size() < 4 * max_message_size) {
        problem_.append(problem_.empty() ? "" : " ").append(text);
    }
}

void MarkedSheet::add_entry_problems(const RetainedRow& row) {
    for (std::size_t index = 0; index < std::min(unbalanced_entries_.size(), row.entry_keys.size());
         ++index) {
        const auto found = unbalanced_entries_[index].find(row.entry_keys[index]);
        if (found != unbalanced_entries_[index].end() && !found->first.empty() &&
            found->second != row.number) {
            add_problem(fmt::format("Part of the entry from row {}, which does not balance.",
                                    found->second));
        }
    }
}

void MarkedSheet::write_row(const RetainedRow& row) {
    const auto index = static_cast<lxw_row_t>(row.number - 1);
    const bool is_header = row.number == geometry_.header_row;
    const bool is_data = row.kind == RowKind::data;
    // An extra cell could keep a pattern from matching a line that may stay as it is.
    const bool shows_problem = geometry_.problem_field && !is_header && !problem_.empty() &&
                               (is_data || (has_error_ && row.kind != RowKind::header));
    Highlight row_highlight = is_header ? Highlight::header : Highlight::none;
    if (is_data && !problem_.empty()) {
        row_highlight = Highlight::bad_row;
    }
    // Collapsing the group leaves the marked rows.
    book_.start_row(sheet_, index,
                    {.height = shows_problem ? get_row_height(problem_) : std::nullopt,
                     .is_grouped = is_data && problem_.empty()});
    const std::optional<std::size_t> problem_field =
        is_header || shows_problem ? geometry_.problem_field : std::nullopt;
    const std::size_t field_count = std::max(
        {row.cells.size(), row_highlight == Highlight::bad_row ? geometry_.width : 0,
         marks_.empty() ? 0 : marks_.rbegin()->first + 1, problem_field ? *problem_field + 1 : 0});
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto mark = marks_.find(field);
        const Highlight highlight = mark != marks_.end() ? mark->second.highlight : row_highlight;
        const RetainedCell cell = field < row.cells.size() ? row.cells[field] : RetainedCell{};
        if (field == problem_field && is_header) {
            book_.write_text(sheet_, index, field, problem_column_name,
                             get_format(Highlight::header, 0));
        } else if (field == problem_field) {
            book_.write_text(sheet_, index, field, problem_,
                             book_.get_format({.number_format = "General", .is_wrapped = true}));
        } else if (!cell.text.empty() || highlight != Highlight::none) {
            write_cell(index, field, cell, highlight);
        }
        if (mark != marks_.end() && !mark->second.note.empty()) {
            book_.write_note(sheet_, index, field, mark->second.note);
        }
    }
}

/// A workbook's typed cells stay typed, since their text is not in the schema's form.
void MarkedSheet::write_cell(lxw_row_t row, std::size_t field, const RetainedCell& cell,
                             Highlight highlight) {
    lxw_format* format = get_format(highlight, cell.format_id);
    if (cell.kind == CellKind::number) {
        book_.write_number(sheet_, row, field, cell.text, format);
    } else if (const auto time = to_sheet_time(cell)) {
        book_.write_datetime(sheet_, row, field, *time, format);
    } else if (cell.kind == CellKind::boolean) {
        book_.write_boolean(sheet_, row, field, cell.text == "TRUE", format);
    } else {
        book_.write_text(sheet_, row, field, cell.text, get_format(highlight, 0));
    }
}

} // namespace rowcall

#include "engine/row_findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

std::string describe_width(const Row& row, const Header& header, const Schema& schema) {
    const std::size_t trailing = schema.file.trailing_delimiter ? 1 : 0;
    if (row.overflows && row.fields <= header.names.size() + trailing) {
        return "The row has content right of the last column.";
    }
    return fmt::format("The row has {}, where {} {} expected.", format_count(row.fields, "field"),
                       row.fields > header.width() + trailing ? header.names.size() + trailing
                                                              : header.width() + trailing,
                       header.width() + trailing == 1 ? "is" : "are");
}

std::string describe_stray_quote(const Row& row) {
    std::string_view what = "A quoted cell joins lines that read as rows.";
    if (row.parse_error == ParseError::quote_never_closes) {
        what = "The quotation mark never closes.";
    } else if (row.parse_error == ParseError::text_after_quote) {
        what = "Text follows the closing quotation mark.";
    } else if (row.parse_error == ParseError::quote_joins_too_many) {
        what = "The quotation mark joins lines into a row with too many fields.";
    }
    std::string text;
    text.reserve(128);
    text += what;
    if (row.joined_line_count > 0) {
        text.append(" A lenient reader would lose the next ")
            .append(format_count(row.joined_line_count, "row")) += '.';
    }
    return text;
}

void add_quote_findings(RowView view, const Header& header, PendingFindings& findings) {
    const Row& row = view.source();
    for (std::size_t field = row.find_next_odd_quote(0); field < row.fields;
         field = row.find_next_odd_quote(field + 1)) {
        const Cell cell = row.cell(field);
        const bool is_stray = cell.kind == CellKind::stray_quote;
        if (!is_stray && row.parse_error != ParseError::none) {
            continue;
        }
        const auto column = static_cast<ColumnIndex>(std::ranges::find(header.fields, field) -
                                                     header.fields.begin());
        const bool is_declared = column < header.fields.size();
        if (!is_stray && is_declared && view.state(column) != CellState::valid) {
            continue; // a cell gets one finding
        }
        PendingFinding& finding =
            findings.emplace_back(is_stray ? FindingCode::stray_quote : FindingCode::bare_quote);
        view.populate_finding(finding);
        finding.severity =
            row.parse_error == ParseError::none ? Severity::warning : Severity::error;
        finding.column = is_declared ? static_cast<int>(column) : PendingFinding::none;
        finding.field = static_cast<int>(field);
        finding.value.emplace().borrow(cell.text);
        if (is_stray) {
            finding.detail = describe_stray_quote(row);
        }
    }
}

/// Whether `line`, which a pattern matched, has the form of a row: its width and its required
/// cells.
bool has_row_form(const Row& line, const TableReader& table) {
    const std::vector<Cell> cells = line.cells();
    if (line.parse_error != ParseError::none || !table.shape.fills_required_cells(cells)) {
        return false;
    }
    if (table.shape.reads_as_row(cells)) {
        return true;
    }
    // A heading that was padded with delimiters has one filled cell.
    const auto is_filled = [](const Cell& cell) { return !trim(cell.text).empty(); };
    return (cells.size() >= table.shape.width() || !table.format.has_text_lines) &&
           std::ranges::count_if(cells, is_filled) > 1;
}

/// The sum of the absolute amounts in the `impact` columns of `line`, if they all parse.
std::optional<Decimal> parse_affected_amount(const Row& line, const Header& header,
                                             const Schema& schema) {
    std::optional<Decimal> amount;
    for (const ColumnIndex column : schema.file.impact) {
        const auto field = header.fields[column];
        const Cell cell = field ? trim(line.cell(*field)) : Cell{};
        const auto value =
            cell.text.empty() ? Value{} : read_value(cell, schema.columns[column].format);
        if (!value) {
            return std::nullopt;
        }
        amount = amount.value_or(Decimal{}) + value->number.abs();
    }
    return amount;
}

} // namespace

void add_parse_findings(RowView view, const TableReader& table, PendingFindings& findings) {
    const Row& row = view.source();
    if (row.parse_error == ParseError::field_count ||
        (row.overflows && row.parse_error == ParseError::none)) {
        PendingFinding& finding =
            findings.emplace_back(make_line_finding(row, FindingCode::field_count));
        finding.severity =
            row.parse_error == ParseError::none ? Severity::warning : Severity::error;
        view.populate_finding(finding);
        finding.detail = describe_width(row, table.header, view.schema());
    }
    if (row.has_odd_quote) {
        add_quote_findings(view, table.header, findings);
    }
}

NonDataRowDetector::NonDataRowDetector(const Schema& schema, const Header& header)
    : schema_(schema), matcher_(schema), sample_detector_(schema, header) {
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const Column& column = schema.columns[index];
        if (const auto field = header.fields[index]) {
            header_is_bad_row_ =
                header_is_bad_row_ || (column.type() != Type::text &&
                                       !read_value({trim(header.names[*field])}, column.format));
            named_ += column.after && trim(header.names[*field]).empty() ? 0 : 1;
            last_field_ = *field;
        }
    }
}

bool NonDataRowDetector::repeats_header(const Row& row) const {
    std::size_t names = 0;
    for (std::size_t field = 0; field < row.fields && names + (row.fields - field) >= named_;
         ++field) {
        names += matcher_.is_name(row.cell(field).text) ? 1 : 0;
    }
    return names >= named_;
}

void NonDataRowDetector::find(TypedBatch& rows, std::span<const std::uint32_t> candidate_rows,
                              PendingFindings& findings) const {
    const auto try_row = [&](std::size_t index) {
        if (repeats_header(rows.batch->rows[index])) {
            findings.push_back(
                make_line_finding(rows.batch->rows[index], FindingCode::repeated_header));
            rows.exclude_row(index);
        }
    };
    if (header_is_bad_row_) {
        std::ranges::for_each(candidate_rows, try_row);
    } else if (!schema_.file.header && named_ == 1) { // further down, one word may well be a value
        if (rows.batch->rows_before == 0 && rows.size() > 0) {
            try_row(0);
        }
    } else {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (matcher_.may_be_name(rows.batch->rows[index].cell(last_field_).text)) {
                try_row(index);
            }
        }
    }
    sample_detector_.find(rows, findings);
}

void NonDataRowDetector::add_skipped_row_findings(const Batch& batch, const TableReader& table,
                                                  std::span<const std::uint64_t> total_numbers,
                                                  PendingFindings& findings) const {
    const bool has_digit_columns =
        table.shape.has_column(is_number) || table.shape.has_column(is_date);
    for (const Row& line : batch.non_data_rows) {
        if (!line.is_matched_by_pattern() || line.kind == RowKind::total || line.hides_row ||
            std::ranges::binary_search(total_numbers, line.number) || !has_row_form(line, table) ||
            repeats_header(line)) {
            continue;
        }
        const std::string text = line.get_raw_text();
        const std::uint64_t header_line = table.preamble.title_lines + 1;
        const bool is_row_of_units = has_digit_columns && table.preamble.has_header &&
                                     line.line == header_line + 1 &&
                                     std::ranges::none_of(text, is_digit);
        if (!is_row_of_units && !schema_.declares_line(text)) {
            PendingFinding& finding =
                findings.emplace_back(make_line_finding(line, FindingCode::skipped_row));
            finding.severity = Severity::warning;
            finding.amount = parse_affected_amount(line, table.header, schema_);
        }
    }
}

void add_header_quote_finding(const Batch& batch, const TableReader& table,
                              PendingFindings& findings) {
    for (Row line : batch.non_data_rows) {
        if (line.kind == RowKind::header && line.line == table.preamble.title_lines + 1) {
            PendingFinding& finding =
                findings.emplace_back(make_line_finding(line, FindingCode::stray_quote));
            line.parse_error = ParseError::quote_joins_rows;
            line.joined_line_count = table.preamble.header_joined_line_count;
            finding.detail = describe_stray_quote(line);
        }
    }
}

} // namespace rowcall

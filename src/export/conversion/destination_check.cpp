#include "export/conversion/destination_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/output_rule_numbers.hpp"
#include "export/csv.hpp"
#include "text/unicode.hpp"

namespace rowcall {

DestinationCheck::DestinationCheck(const ConversionPlan& plan, const OutputMapping& mapping,
                                   const TableReader& table)
    : mapping_(mapping), row_converter_(mapping), column_converter_(plan, table) {
    if (const std::string& encoding = mapping.destination.file.encoding; !encoding.empty()) {
        encoder_.emplace(encoding);
    }
}

inline bool DestinationCheck::has_changed_value(RowView row, ColumnIndex column) const {
    const CellOrigin& origin = get_origin(row.index(), column);
    return origin.kind == CellOrigin::Kind::value &&
           (row.is_blank(column) || origin.number.overflowed() ||
            row.number(column) != origin.number);
}

const TypedBatch& DestinationCheck::check(const TypedBatch& source, PendingFindings& findings) {
    TypedBatch& rows = column_converter_.read(row_converter_.convert(source));
    for (const BadCell& cell : column_converter_.bad_cells()) {
        if (get_origin(cell.row, cell.column).kind != CellOrigin::Kind::unknown) {
            findings.push_back(
                make_cell_finding(cell.code, {source, cell.row}, {rows, cell.row}, cell.column));
            findings.back().severity = cell.severity;
        }
    }
    const bool verifies_texts = !mapping_.destination.file.quoting || encoder_;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        bool is_known = true;
        for (ColumnIndex column = 0; column < rows.columns.size(); ++column) {
            ColumnArray& values = rows.columns[column];
            if (get_origin(row, column).kind == CellOrigin::Kind::unknown) {
                values.set(row, CellState::parse_failed, {}, {});
            }
            if (values.states[row] != CellState::valid && values.states[row] != CellState::blank) {
                is_known = false;
            } else if (verifies_texts || has_changed_value({rows, row}, column)) {
                if (auto finding = verify_cell({source, row}, {rows, row}, column)) {
                    findings.push_back(std::move(*finding));
                }
            }
        }
        if (source.is_excluded[row] != 0) {
            rows.exclude_row(row);
        } else if (auto finding =
                       is_known ? verify_line({source, row}, {rows, row}) : std::nullopt) {
            findings.push_back(std::move(*finding));
        }
    }
    return rows;
}

PendingFinding DestinationCheck::make_cell_finding(FindingCode code, RowView source_row,
                                                   RowView row, ColumnIndex column) const {
    const ColumnSource& source = mapping_.sources[column];
    PendingFinding finding = source.kind == ColumnSource::Kind::column
                                 ? source_row.make_finding(code, source.column)
                                 : source_row.make_finding(code);
    finding.rule = get_output_column_rule_number(column);
    finding.value = std::string(row.cell(column).text);
    return finding;
}

std::optional<PendingFinding> DestinationCheck::verify_cell(RowView source_row, RowView row,
                                                            ColumnIndex column) {
    const FileOptions& file = mapping_.destination.file;
    const auto make_finding = [&](FindingCode code, std::string detail) {
        PendingFinding finding = make_cell_finding(code, source_row, row, column);
        finding.detail = std::move(detail);
        return finding;
    };
    if (has_changed_value(row, column)) {
        const Column& destination = mapping_.destination.columns[column];
        return make_finding(get_value_type(destination.type()).get_parse_error_code(),
                            destination.sign
                                ? "The amount's sign and its marker disagree."
                                : "The destination's format cannot hold the value unchanged.");
    }
    const std::string_view text = row.cell(column).text;
    if (const std::size_t offset =
            file.quoting ? text.size()
                         : find_any(text, 0, file.delimiter.value_or(','), '\n', '\r');
        offset < text.size()) {
        return make_finding(
            is_line_end(text[offset]) ? FindingCode::line_break : FindingCode::field_count,
            fmt::format("The cell contains {}, and the destination has no quoting.",
                        quote_text(text.substr(offset, 1))));
    }
    if (const std::string_view character = encoder_ ? encoder_->find_unencodable(text) : "";
        !character.empty()) {
        return make_finding(
            FindingCode::bad_encoding,
            fmt::format("The encoding {} has no {}.", file.encoding, quote_text(character)));
    }
    return std::nullopt;
}

std::optional<PendingFinding> DestinationCheck::verify_line(RowView source_row, RowView row) const {
    const FileOptions& file = mapping_.destination.file;
    const auto make_finding = [&](std::string detail) {
        PendingFinding finding = source_row.make_finding(FindingCode::skipped_row);
        finding.rule = output_file_rule_number;
        finding.detail = std::move(detail);
        return finding;
    };
    const Row& line = row.source();
    if (row.is_blank(0) && (line.fields > 1 || !file.quoting) && line.is_blank()) {
        return make_finding("All its cells are empty, so it would be read as a blank line.");
    }
    if (file.skip.empty() && !file.footer) {
        return std::nullopt;
    }
    ByteBuffer buffer;
    append_destination_line(buffer, line, file);
    const std::string_view text =
        buffer.view().substr(0, buffer.size() - (file.exact.requires_crlf ? 2 : 1));
    const auto occurs = [&](const Pattern& pattern) { return pattern.occurs_in(text); };
    if (std::ranges::any_of(file.skip, occurs) || (file.footer && occurs(*file.footer))) {
        return make_finding("The destination's skip or footer pattern would exclude it.");
    }
    return std::nullopt;
}

void append_destination_line(ByteBuffer& text, const Row& row, const FileOptions& file) {
    const char delimiter = file.delimiter.value_or(',');
    for (std::size_t field = 0; field < row.fields; ++field) {
        const std::string_view cell = row.cell(field).text;
        if (!file.quoting) {
            text += cell;
        } else if (cell.empty() && row.fields == 1) {
            text += "\"\""; // an empty line would not be a row
        } else {
            append_csv_cell(text, cell, delimiter);
        }
        if (field + 1 < row.fields || file.trailing_delimiter) {
            text += delimiter;
        }
    }
    text += file.exact.requires_crlf ? std::string_view("\r\n") : std::string_view("\n");
}

} // namespace rowcall

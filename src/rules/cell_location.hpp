#pragma once

#include <cstdint>
#include <string>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// What a finding needs to know about a cell after its batch is released.
struct CellLocation {
    std::uint64_t row = 0;
    std::uint64_t line = 0;
    std::string value;

    /// `header` is that of the cell's file.
    PendingFinding make_finding(FindingCode code, ColumnIndex column, const Header& header) const {
        return {.code = code,
                .rejects_row = true,
                .column = static_cast<int>(column),
                .field = static_cast<int>(header.fields[column].value_or(0)),
                .row = row,
                .line = line,
                .value = value};
    }
};

inline CellLocation locate_cell(RowView row, ColumnIndex column) {
    PendingFinding finding;
    row.populate_finding(finding, column);
    return {finding.row, finding.line, std::string(finding.value.value_or(Excerpt()).text())};
}

} // namespace rowcall

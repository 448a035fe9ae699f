#pragma once

#include <optional>
#include <vector>

#include "convert/column_converter.hpp"
#include "export/conversion/row_converter.hpp"
#include "text/transcoder.hpp"

namespace rowcall {

/// Verifies that converted rows, once written, would be read back as they are meant.
/// One thread uses it at a time.
class DestinationCheck {
public:
    /// `table` describes the converted rows.
    DestinationCheck(const ConversionPlan& plan, const OutputMapping& mapping,
                     const TableReader& table);

    /// Converts `source`, and adds what is wrong with the result to `findings`. Returns the typed
    /// result, which is valid until the next call.
    const TypedBatch& check(const TypedBatch& source, PendingFindings& findings);
    const CellOrigin& get_origin(std::size_t row, ColumnIndex column) const {
        return row_converter_.get_origin(row, column);
    }

private:
    bool has_changed_value(RowView row, ColumnIndex column) const;
    /// A finding about the destination's `column`, at the source cell if there is just one.
    PendingFinding make_cell_finding(FindingCode code, RowView source_row, RowView row,
                                     ColumnIndex column) const;
    /// Returns the finding for a cell that the destination's column accepts, if it has one.
    std::optional<PendingFinding> verify_cell(RowView source_row, RowView row, ColumnIndex column);
    std::optional<PendingFinding> verify_line(RowView source_row, RowView row) const;

    const OutputMapping& mapping_;
    RowConverter row_converter_;
    ColumnConverter column_converter_;
    std::optional<Encoder> encoder_;
};

/// Appends `row` as a line of a file with the options `file`, in UTF-8.
void append_destination_line(ByteBuffer& text, const Row& row, const FileOptions& file);

} // namespace rowcall

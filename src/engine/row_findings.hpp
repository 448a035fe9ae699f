#pragma once

#include <span>
#include <string>
#include <vector>

#include "convert/column_converter.hpp"
#include "engine/sample_row_detector.hpp"
#include "rules/batch_consumer.hpp"

namespace rowcall {

/// Adds what the reader noticed about a row: its width and its quotation marks.
void add_parse_findings(RowView row, const TableReader& table, PendingFindings& findings);

/// Finds the rows that are not data by their text alone: the header again, the template's sample.
class NonDataRowDetector {
public:
    NonDataRowDetector(const Schema& schema, const Header& header);

    /// Adds their findings, and excludes them from `rows`. `candidate_rows` are the rows with a bad
    /// cell or damage.
    void find(TypedBatch& rows, std::span<const std::uint32_t> candidate_rows,
              PendingFindings& findings) const;
    /// Warns of the lines that `skip` or `footer` matches, and that have the form of a row.
    /// `total_numbers` are the ascending row numbers of those that are totals.
    void add_skipped_row_findings(const Batch& batch, const TableReader& table,
                                  std::span<const std::uint64_t> total_numbers,
                                  PendingFindings& findings) const;

private:
    bool repeats_header(const Row& row) const;

    const Schema& schema_;
    HeaderMatcher matcher_;
    SampleRowDetector sample_detector_;
    std::size_t named_ = 0; ///< the columns that the header names
    /// Whether the header's own text would be a bad cell in some column.
    bool header_is_bad_row_ = false;
    std::size_t last_field_ = 0; ///< of the last column that the file has
};

/// Adds the finding for `Preamble::header_joined_line_count`, if `batch` has the header.
void add_header_quote_finding(const Batch& batch, const TableReader& table,
                              PendingFindings& findings);

} // namespace rowcall

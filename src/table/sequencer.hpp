#pragma once

#include <array>
#include <memory_resource>
#include <optional>

#include "rowcall/result.hpp"
#include "table/batch.hpp"
#include "table/line_classifier.hpp"
#include "table/row_copies.hpp"
#include "table/table.hpp"

namespace rowcall {

/// How the main reader accounts for a file's lines.
struct ReadStats {
    LineCounts lines;                   ///< `total` is this reader's own count
    std::uint64_t absent_rows = 0;      ///< blank rows that a workbook does not store
    std::uint64_t empty_line_count = 0; ///< see IndependentCounter
    std::vector<ExcludedLine> excluded_lines;
};

/// Does the work on each batch that depends on earlier batches: numbers its rows, has them
/// classified, separates data from other lines, and counts each line once.
///
/// The last row of a table has rules of its own, and no row is known to be the last until the file
/// ends. So each batch defers its last data row, and the lines below it, to the next batch.
class Sequencer {
public:
    Sequencer(const Schema& schema, const TableReader& table, const std::stop_source& stop_source);

    /// Call for each batch in file order.
    void sequence_batch(Batch& batch);
    /// Fills an empty batch with the last row and the lines below it.
    void finish(Batch& batch);

    const ReadStats& get_stats() const { return stats_; }

private:
    void count_blank_lines(const ParseProgress& progress);
    std::uint64_t classify_rows(Batch& batch);
    void defer_lines(Batch& batch, std::uint64_t last_row_number);
    void defer_last_row(Batch& batch);
    void count_non_data_line(const Row& line);
    void issue(Batch& batch, std::uint64_t data_line_count);

    const Schema& schema_;
    const TableReader& table_;
    const std::stop_source& stop_source_;
    LineClassifier classifier_;
    ReadStats stats_;
    std::array<std::size_t, 3> excluded_counts_{}; ///< by LineKind
    std::uint64_t numbered_row_count_ = 0;
    std::uint64_t batch_count_ = 0;
    std::uint64_t expanded_size_ = 0;
    bool ends_in_blank_line_ = false;

    std::pmr::monotonic_buffer_resource deferred_memory_;
    std::optional<Row> deferred_row_;
    bool is_deferred_row_clean_utf8_ = true;
    RowCopies deferred_lines_;
    std::vector<FillDownValue> above_;
};

} // namespace rowcall

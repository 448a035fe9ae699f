#pragma once

#include <span>
#include <vector>

#include "engine/plan.hpp"
#include "engine/row_findings.hpp"
#include "engine/total_row_detector.hpp"
#include "hints/hints.hpp"
#include "table/pipeline.hpp"

namespace rowcall {

/// Checks each batch: types its cells, excludes the rows that are not data, passes it to the
/// consumers, and stores its findings in file order.
class BatchChecker {
public:
    BatchChecker(const Plan& plan, const TableReader& table,
                 std::span<BatchConsumer* const> consumers, FindingStore& store);

    BatchWorker make_worker();
    /// Adds the row count and the counts of filled-down cells to `result`.
    void finish(Result& result) const;

    TableFacts get_facts() const {
        return {&table_.header, &shifted_columns_, &row_samples_, total_rows_.get_samples()};
    }

private:
    void check(Batch& batch, ColumnConverter& converter, PendingFindings& findings);
    void run_consumers(const TypedBatch& rows, PendingFindings& findings);
    void detect_totals(TypedBatch& rows, const ColumnConverter& converter,
                       std::span<const std::uint32_t> bad_rows, PendingFindings& findings);
    void add_row_findings(TypedBatch& rows, ColumnConverter& converter, PendingFindings& findings);
    void commit(const TypedBatch& rows, ColumnConverter& converter,
                const PendingFindings& findings);

    const Plan& plan_;
    const TableReader& table_;
    std::span<BatchConsumer* const> consumers_;
    std::vector<OrderedSection> merge_sections_; ///< by consumer
    FindingStore& store_;
    NonDataRowDetector non_data_row_detector_;
    OrderedSection total_section_;
    TotalRowDetector total_rows_;

    OrderedSection ordered_section_;
    ShiftedColumnDetector shifted_columns_;
    RowSamples row_samples_;
    std::uint64_t rows_ = 0;
    std::vector<std::uint64_t> filled_down_;
};

} // namespace rowcall

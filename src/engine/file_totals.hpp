#pragma once

#include <vector>

#include "rules/batch_consumer.hpp"

namespace rowcall {

/// Adds up each money column of a file, except the balance of a `running-balance` rule.
class FileTotals : public BatchConsumer {
public:
    explicit FileTotals(const Schema& schema);

    void process_batch(BatchContext& context) const override;
    void merge_batch(BatchContext& context) override;
    /// Sets `result.totals`.
    void finish(FindingStore& store, Result& result) override;

    const Totals& get_totals() const { return totals_; }

private:
    std::vector<ColumnIndex> columns_;
    Totals totals_; ///< in the order of `columns_`
};

} // namespace rowcall

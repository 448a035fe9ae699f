#include "engine/file_totals.hpp"

#include <numeric>

namespace rowcall {

FileTotals::FileTotals(const Schema& schema) : columns_(schema.find_summed_columns()) {
    for (const ColumnIndex index : columns_) {
        const Column& column = schema.columns[index];
        totals_.push_back({column.name, {0, column.format.number.scale.value_or(0)}});
    }
}

void FileTotals::process_batch(BatchContext& context) const {
    auto& sums = context.state.emplace<std::vector<Decimal>>();
    sums.reserve(columns_.size());
    for (const ColumnIndex column : columns_) {
        const ColumnArray& values = context.rows.columns[column];
        const Int128* const units = values.units.data();
        // A batch of numbers of `max_digits` cannot overflow.
        sums.push_back(
            {std::accumulate(units, units + context.rows.size(), Int128{0}), values.scale});
    }
}

void FileTotals::merge_batch(BatchContext& context) {
    const auto& sums = context.get_state<std::vector<Decimal>>();
    for (std::size_t index = 0; index < sums.size(); ++index) {
        totals_[index].figure += sums[index];
    }
}

void FileTotals::finish(FindingStore& /*store*/, Result& result) {
    result.totals = totals_;
}

} // namespace rowcall

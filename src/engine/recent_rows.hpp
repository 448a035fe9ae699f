#pragma once

#include <deque>
#include <functional>

#include "table/batch.hpp"
#include "table/row_copies.hpp"

namespace rowcall {

/// Gives access to the data rows and skipped lines shortly above a row, across batches.
class RecentRows {
public:
    /// How far up a search goes, in row numbers.
    static constexpr std::uint64_t max_distance = 100;

    /// Copies the rows of `batch` that later batches can reach. Safe to call on any thread.
    static RowCopies copy_tail(const Batch& batch);
    /// Call in file order, after the searches in the batch that `tail` is from.
    void append(RowCopies tail);

    /// The nearest row above row `number` of `batch` that satisfies `predicate`; null if there is
    /// none within `max_distance`.
    const Row* find_above(const Batch& batch, std::uint64_t number,
                          const std::function<bool(const Row&)>& predicate) const;

private:
    std::deque<RowCopies> tails_;
};

} // namespace rowcall

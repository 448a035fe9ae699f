#include "engine/recent_rows.hpp"

#include <algorithm>
#include <ranges>
#include <span>

namespace rowcall {
namespace {

/// The part of `rows` that is above row `number`, and at most `max_distance` from it.
std::span<const Row> get_rows_in_reach(std::span<const Row> rows, std::uint64_t number) {
    const std::uint64_t first = number - std::min(number, RecentRows::max_distance);
    return {std::ranges::lower_bound(rows, first, {}, &Row::number),
            std::ranges::lower_bound(rows, number, {}, &Row::number)};
}

/// Visits the data rows and skipped lines in reach of row `number`, nearest first, until `visit`
/// returns true. Returns that row.
template <class Visit>
const Row* visit_upwards(const Batch& batch, std::uint64_t number, const Visit& visit) {
    std::span<const Row> rows = get_rows_in_reach(batch.rows, number);
    std::span<const Row> lines = get_rows_in_reach(batch.non_data_rows, number);
    while (!rows.empty() || !lines.empty()) {
        std::span<const Row>& source =
            lines.empty() || (!rows.empty() && rows.back().number > lines.back().number) ? rows
                                                                                         : lines;
        const Row& row = source.back();
        source = source.first(source.size() - 1);
        if ((row.kind == RowKind::data || row.kind == RowKind::skipped) && visit(row)) {
            return &row;
        }
    }
    return nullptr;
}

} // namespace

RowCopies RecentRows::copy_tail(const Batch& batch) {
    const std::uint64_t last_number =
        std::max(batch.rows.empty() ? 0 : batch.rows.back().number,
                 batch.non_data_rows.empty() ? 0 : batch.non_data_rows.back().number);
    RowCopies tail;
    visit_upwards(batch, last_number + 1, [&](const Row& row) {
        tail.add(row);
        return false;
    });
    std::ranges::reverse(tail.rows);
    return tail;
}

void RecentRows::append(RowCopies tail) {
    if (tail.rows.empty()) {
        return;
    }
    const std::uint64_t last_number = tail.rows.back().number;
    tails_.push_back(std::move(tail));
    while (tails_.front().rows.back().number + max_distance <= last_number) {
        tails_.pop_front();
    }
}

const Row* RecentRows::find_above(const Batch& batch, std::uint64_t number,
                                  const std::function<bool(const Row&)>& predicate) const {
    if (const Row* found = visit_upwards(batch, number, predicate)) {
        return found;
    }
    for (const RowCopies& tail : tails_ | std::views::reverse) {
        for (const Row& row : get_rows_in_reach(tail.rows, number) | std::views::reverse) {
            if (predicate(row)) {
                return &row;
            }
        }
    }
    return nullptr;
}

} // namespace rowcall

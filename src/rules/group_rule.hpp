#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "rules/keyed_rows.hpp"
#include "rules/rule.hpp"

namespace rowcall {

/// Rows of one batch, divided into runs of consecutive rows that have the same group key.
class GroupedRows {
public:
    GroupedRows(const TypedBatch& rows, std::span<const ColumnIndex> group_columns)
        : group_columns_(group_columns), run_keys_(rows) {
        rows_.reserve(rows.size());
    }

    /// `is_assigned` says whether every cell of the row's group key is valid or blank.
    void add(RowView row, bool is_assigned) {
        if (!group_columns_.empty()) {
            keys_[current_key_ ^= 1].clear();
            row.append_key(keys_[current_key_], group_columns_);
        }
        if (runs_.empty() || runs_.back().is_assigned != is_assigned ||
            keys_[0].view() != keys_[1].view()) {
            run_keys_.key() += keys_[current_key_].view();
            run_keys_.add(row);
            runs_.push_back({.is_assigned = is_assigned});
        }
        ++runs_.back().row_count;
        rows_.push_back(row);
    }

    /// Calls `visit(key, rows, is_assigned)` for each run, and prefetches its slot in `map`.
    template <class Map, class Visit>
    void for_each_run(const Map& map, Visit visit) {
        std::span<const RowView> remaining = rows_;
        auto run = runs_.begin();
        run_keys_.for_each(map, [&](RowView /*first_row*/, HashedKey key) {
            visit(key, remaining.first(run->row_count), run->is_assigned);
            remaining = remaining.subspan(run++->row_count);
        });
    }

private:
    struct Run {
        std::uint32_t row_count = 0;
        bool is_assigned = true;
    };

    std::span<const ColumnIndex> group_columns_;
    std::vector<RowView> rows_;
    std::vector<Run> runs_;
    KeyedRows run_keys_;
    ByteBuffer keys_[2]; ///< of the last two rows
    unsigned current_key_ = 0;
};

/// A rule that keeps a `State` for each value of `RuleSpec::group_columns`; without any, the file
/// is one group. Keys are built and hashed in the parallel step, and looked up once for each run.
///
/// `State` is trivially copyable. Its member `index` numbers the groups in the order of their first
/// rows, for data that the rule stores elsewhere.
template <class State>
class GroupRule : public Rule {
protected:
    using Rule::Rule;

    /// Called before the first rows of each group.
    virtual void add_group(State& /*state*/, RowView /*first_row*/) {}
    /// Called in file order, with consecutive rows of one group. It counts the rows that it checks.
    virtual void add_rows(State& state, HashedKey key, std::span<const RowView> rows,
                          PendingFindings& findings) = 0;
    /// Called for rows whose group key is invalid. They are already counted as unchecked.
    virtual void add_unassigned_rows(HashedKey /*written_key*/, std::span<const RowView> /*rows*/) {
    }

    KeyMap<State>& groups() { return groups_; }
    /// The number of the last unassigned row so far, or 0. Any group may lack that row.
    std::uint64_t get_last_unassigned_row() const { return last_unassigned_row_; }

private:
    void check_rows(RuleBatch& batch) const final {
        auto& grouped = batch.state.emplace<GroupedRows>(batch.rows, spec().group_columns);
        for_each_row(batch, [&](RowView row) {
            const bool is_assigned = has_valid_group(row);
            grouped.add(row, is_assigned);
            return is_assigned ? RowOutcome::skipped : RowOutcome::unchecked;
        });
    }

    void merge_rows(RuleBatch& batch) final {
        batch.get_state<GroupedRows>().for_each_run(
            groups_, [&](HashedKey key, std::span<const RowView> rows, bool is_assigned) {
                if (!is_assigned) [[unlikely]] {
                    last_unassigned_row_ = rows.back().source().number;
                    add_unassigned_rows(key, rows);
                    return;
                }
                const auto [state, is_new] = groups_.insert(key, {});
                if (is_new) {
                    state.index = static_cast<std::uint32_t>(groups_.size() - 1);
                    add_group(state, rows.front());
                }
                add_rows(state, key, rows, batch.findings);
            });
    }

    KeyMap<State> groups_{LikelyAscending()};
    std::uint64_t last_unassigned_row_ = 0;
};

} // namespace rowcall

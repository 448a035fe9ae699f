#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "finding/finding_store.hpp"
#include "rowcall/result.hpp"
#include "rules/period.hpp"
#include "rules/rule.hpp"

namespace rowcall {

/// What one rule retains from one file of a series to the next.
class SeriesState {
public:
    virtual ~SeriesState() = default;

    /// Called after the last file, with the store and the result of the whole series.
    virtual void finish(FindingStore& /*store*/, Result& /*result*/) {}
};

/// What the rules of a series share. Each file gets new rule instances, so that it passes or fails
/// as it would alone; they compare across files through their SeriesState.
class SeriesContext {
public:
    /// The caller keeps `files` up to date: earlier files have their `result`, and the `period` of
    /// the current file has at least its first day.
    SeriesContext(const Schema& schema, std::span<const SeriesFile> files, int rule_count,
                  bool is_newest_first)
        : schema_(schema),
          files_(files),
          rule_count_(rule_count),
          is_newest_first_(is_newest_first) {}

    void start_file(std::size_t file_index) {
        file_index_ = file_index;
        months_.clear();
    }
    /// Calls `finish` of each SeriesState.
    void finish(FindingStore& store, Result& result);

    std::size_t get_file_index() const { return file_index_; }
    const std::string& get_file_name(std::size_t index) const { return files_[index].file; }
    /// Whether the rows of each file are in descending order of time.
    bool is_newest_first() const { return is_newest_first_; }
    /// The `RuleOutcome::number` under which the rule at `rule_index` reports across files.
    int get_rule_number(int rule_index) const { return rule_count_ + rule_index; }
    bool is_series_rule(int rule_number) const {
        return rule_number >= rule_count_ && rule_number < 2 * rule_count_;
    }
    /// The months in which the current file has a row.
    MonthSet& get_months() { return months_; }

    /// Whether the current file starts before the file at `earlier_index` ends.
    bool overlaps(std::size_t earlier_index) const;
    /// Whether the current file should continue where the file at `earlier_index` ends. Otherwise
    /// a difference between them would only repeat another finding.
    bool should_continue(std::size_t earlier_index) const;

    /// A context for a SeriesState to retain. That of a rule instance may not outlive its file.
    RuleContext make_rule_context(int rule_index) {
        return {schema_, schema_.rules[static_cast<std::size_t>(rule_index)], rule_index, nullptr,
                this};
    }

    /// The state of the rule at `rule_index`, which the first call constructs from `arguments`.
    template <class State, class... Arguments>
    State& get_state(int rule_index, Arguments&&... arguments) {
        std::unique_ptr<SeriesState>& state = states_[rule_index];
        if (!state) {
            state = std::make_unique<State>(std::forward<Arguments>(arguments)...);
        }
        return static_cast<State&>(*state);
    }

    /// Records that a running balance or a sequence was compared between two files.
    void add_link(int rule_index, std::size_t file_index, std::size_t other_index,
                  bool is_unbroken);
    /// Whether some rule has links across the start of the file at `file_index`, all unbroken.
    bool is_unbroken_before(std::size_t file_index) const;

private:
    /// The rule's index, the earlier file, the later file, and whether it is unbroken.
    using Link = std::tuple<int, std::size_t, std::size_t, bool>;

    const Schema& schema_;
    std::span<const SeriesFile> files_;
    int rule_count_;
    bool is_newest_first_;
    std::size_t file_index_ = 0;
    std::map<int, std::unique_ptr<SeriesState>> states_;
    std::set<Link> links_;
    MonthSet months_;
};

} // namespace rowcall

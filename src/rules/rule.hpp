#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "rules/batch_consumer.hpp"
#include "schema/rule_spec.hpp"

namespace rowcall {

struct Baseline;
class SeriesContext;

/// What a rule is constructed from. All of it outlives the rule.
struct RuleContext {
    const Schema& schema;
    const RuleSpec& spec;
    int index;                          ///< among the rules of the plan
    const Baseline* baseline = nullptr; ///< set if `spec.baseline` is
    SeriesContext* series = nullptr;    ///< set if the file is part of a series
};

/// The rule's name in reports, with its `per` and `when`.
std::string format_rule_label(const Schema& schema, const RuleSpec& spec);
/// `account "A": `, to start a message about the group with `key`; empty if there are no groups.
std::string describe_group(const RuleContext& context, std::string_view key);
/// The currency code in `key`, which consists of `key_columns`; empty if the rule has no currency.
std::string find_currency(const RuleSpec& spec, std::span<const ColumnIndex> key_columns,
                          std::string_view key);
/// Sorts `findings` by row, as `store` requires, and adds them.
void add_in_file_order(PendingFindings findings, FindingStore& store);

/// The outcome, with no rows yet, of the rule's comparisons across the files of a series.
RuleOutcome make_series_outcome(const RuleContext& context);
/// Returns `finding` as one of that outcome, with the rule's severity and with `detail`.
PendingFinding tag_series_finding(const RuleContext& context, PendingFinding finding,
                                  std::string detail);

/// What a rule did with one row.
enum class RowOutcome : std::uint8_t { checked, skipped, unchecked };

/// The state of one rule for one batch.
struct RuleBatch : BatchContext {
    std::uint64_t checked_row_count = 0;
    std::uint64_t unchecked_row_count = 0;
};

/// Whether `condition` selects `row`; nullopt if the tested cell is invalid. `key` is scratch
/// space.
std::optional<bool> test_condition(const RuleCondition& condition, RowView row, ByteBuffer& key);

/// What all rules share: `when`, `severity`, and the count of the rows that they checked.
class Rule : public BatchConsumer {
public:
    explicit Rule(const RuleContext& context) : context_(context) {}

    void process_batch(BatchContext& context) const final;
    void merge_batch(BatchContext& context) final;
    void finish(FindingStore& store, Result& result) final;

protected:
    /// The parallel step; see `BatchConsumer::process_batch`.
    virtual void check_rows(RuleBatch& /*batch*/) const {}
    /// The ordered step; see `BatchConsumer::merge_batch`.
    virtual void merge_rows(RuleBatch& /*batch*/) {}
    /// Reports what is known only after the last row.
    virtual void report_final_findings(FindingStore& /*store*/) {}
    /// Called last, to add figures to `result` and to compare with the earlier files of a series.
    virtual void complete_result(FindingStore& /*store*/, Result& /*result*/) {}

    const RuleContext& get_context() const { return context_; }
    SeriesContext* series() const { return context_.series; }
    const Schema& schema() const { return context_.schema; }
    const RuleSpec& spec() const { return context_.spec; }
    const std::string& get_column_name(ColumnIndex column) const {
        return schema().columns[column].name;
    }

    /// Whether each cell of the row's group key is valid or blank.
    bool has_valid_group(RowView row) const {
        return std::ranges::all_of(spec().group_columns, [&](ColumnIndex column) {
            return row.state(column) <= CellState::blank;
        });
    }
    std::string describe_group(std::string_view key) const {
        return rowcall::describe_group(context_, key);
    }

    // For rows whose outcome is known only in the ordered step or later. A row counts as checked
    // only if it took part in a comparison.
    void count_checked_rows(std::uint64_t count) { checked_row_count_ += count; }
    void count_unchecked_rows(std::uint64_t count) { unchecked_row_count_ += count; }
    std::uint64_t get_checked_row_count() const { return checked_row_count_; }
    std::uint64_t get_unchecked_row_count() const { return unchecked_row_count_; }

    /// Calls `check(RowView)`, which returns a RowOutcome, for each row that the rule may apply to.
    template <class Check>
    void for_each_row(RuleBatch& batch, Check check) const {
        const TypedBatch& rows = batch.rows;
        const bool has_condition = spec().when.has_value();
        std::uint64_t counts[3] = {};
        ByteBuffer key;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const std::optional<bool> applies =
                has_condition ? test_condition(*spec().when, RowView(rows, index), key) : true;
            if (rows.is_excluded[index] == 0 && applies != false) {
                ++counts[std::to_underlying(check(RowView(rows, index, applies.has_value())))];
            }
        }
        batch.checked_row_count += counts[std::to_underlying(RowOutcome::checked)];
        batch.unchecked_row_count += counts[std::to_underlying(RowOutcome::unchecked)];
    }

    /// Returns `finding` with this rule's index and severity, and with `detail`.
    PendingFinding tag_finding(PendingFinding finding, std::string detail = {}) const;
    /// Reports that `part` of the rule has no result. It replaces the count of unchecked rows.
    void report_unreadable_part(FindingStore& store, std::string_view part,
                                int column = PendingFinding::none);
    /// The same with another reason. `severity` is at most the rule's.
    void report_not_checked(FindingStore& store, Severity severity, std::string detail,
                            int column = PendingFinding::none);

private:
    RuleContext context_;
    std::uint64_t checked_row_count_ = 0;
    std::uint64_t unchecked_row_count_ = 0;
    bool has_reported_unchecked_ = false;
};

/// A factory that constructs `Consumer(context, options)`. The options outlive each instance.
template <class Consumer, class Options>
RuleFactory make_rule_factory(Options options) {
    return [options = std::move(options)](const RuleContext& context) {
        return std::make_unique<Consumer>(context, options);
    };
}

} // namespace rowcall

// A comparison of numbers or dates holds in each row, or once in each group.
#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/expression.hpp"
#include "rules/group_rule.hpp"
#include "rules/packed_decimal.hpp"
#include "rules/registry.hpp"

namespace rowcall {
namespace {

struct FormulaOptions {
    Comparison comparison;
    Decimal tolerance;
};

/// "3 days" or "90 seconds"
std::string format_duration(const Decimal& exact_seconds) {
    const Decimal seconds = exact_seconds.reduce_scale();
    const bool in_days = seconds.scale == 0 && seconds.units % seconds_per_day == 0;
    const Decimal count = in_days ? Decimal{seconds.units / seconds_per_day} : seconds;
    return fmt::format("{} {}{}", count.to_grouped_string(), in_days ? "day" : "second",
                       count == Decimal{1} ? "" : "s");
}

/// `operands` has a phrase such as "net is 5.00" for each value that the sides depend on.
std::string describe_failure(const std::vector<std::string>& operands, Comparison::Unit unit,
                             const Decimal& left, const Decimal& right) {
    const std::string subject = fmt::to_string(fmt::join(operands, ", "));
    const Decimal difference = (left - right).abs();
    if (difference.overflowed()) {
        return subject + ": the arithmetic overflows, with more than 38 digits.";
    }
    if (unit == Comparison::Unit::number) {
        return fmt::format("{}: the left side is {} and the right {}, a difference of {}.", subject,
                           left.to_grouped_string(), right.to_grouped_string(),
                           difference.to_grouped_string());
    }
    return fmt::format("{}: the sides are {} apart.", subject, format_duration(difference));
}

class RowFormulaRule : public Rule {
public:
    RowFormulaRule(const RuleContext& context, const FormulaOptions& options)
        : Rule(context), comparison_(options.comparison), tolerance_(options.tolerance) {}

private:
    void check_rows(RuleBatch& batch) const override {
        std::vector<Decimal> sides;
        for_each_row(batch, [&](RowView row) {
            if (comparison_.has_blank_date(row)) {
                return RowOutcome::skipped;
            }
            if (!row.are_known(comparison_.columns())) {
                return RowOutcome::unchecked;
            }
            comparison_.evaluate(row, sides);
            if (!comparison_.holds(sides[0], sides[1], tolerance_)) {
                batch.findings.push_back(tag_finding(
                    row.make_finding(FindingCode::formula),
                    describe_failure(describe_cells(row), comparison_.unit(), sides[0], sides[1])));
            }
            return RowOutcome::checked;
        });
    }

    std::vector<std::string> describe_cells(RowView row) const {
        std::vector<std::string> cells;
        for (const ColumnIndex column : comparison_.columns()) {
            cells.push_back(fmt::format("{} is {}", get_column_name(column),
                                        row.is_blank(column) ? "blank" : row.format_value(column)));
        }
        return cells;
    }

    const Comparison& comparison_;
    Decimal tolerance_;
};

struct FormulaGroup {
    std::uint64_t first_row = 0;
    std::uint64_t first_line = 0;
    std::uint64_t row_count = 0;
    std::uint32_t index = 0;
    bool is_known = true;
};

class GroupFormulaRule : public GroupRule<FormulaGroup> {
public:
    GroupFormulaRule(const RuleContext& context, const FormulaOptions& options)
        : GroupRule(context),
          comparison_(options.comparison),
          aggregates_(comparison_.aggregates()),
          tolerance_(options.tolerance) {}

private:
    struct Accumulator {
        PackedDecimal value;
        bool has_value = false;
    };

    Accumulator& get_accumulator(const FormulaGroup& group, std::size_t aggregate_index) {
        return accumulators_[group.index * aggregates_.size() + aggregate_index];
    }

    void add_group(FormulaGroup& group, RowView first_row) override {
        group.first_row = first_row.source().number;
        group.first_line = first_row.source().line;
        accumulators_.resize(accumulators_.size() + aggregates_.size());
    }

    void add_rows(FormulaGroup& group, HashedKey /*key*/, std::span<const RowView> rows,
                  PendingFindings& /*findings*/) override {
        group.row_count += rows.size();
        for (std::size_t index = 0; index < aggregates_.size(); ++index) {
            Accumulator& accumulator = get_accumulator(group, index);
            for (const RowView row : rows) {
                group.is_known = group.is_known && accumulate(aggregates_[index], row, accumulator);
            }
        }
    }

    /// Returns false if `row` has an unreadable cell that the aggregate depends on.
    bool accumulate(const Aggregate& aggregate, RowView row, Accumulator& accumulator) {
        const Expression& argument = aggregate.argument;
        if (aggregate.kind == Aggregate::Kind::first && accumulator.has_value) {
            return true;
        }
        if (!row.is_condition_known() || !row.are_known(argument.columns())) {
            return false;
        }
        const auto is_blank = [&](ColumnIndex column) { return row.is_blank(column); };
        if (argument.has_blank_date(row) || (aggregate.kind != Aggregate::Kind::sum &&
                                             std::ranges::all_of(argument.columns(), is_blank))) {
            return true;
        }
        const Decimal value = argument.evaluate(row, stack_);
        if (!std::exchange(accumulator.has_value, true)) {
            accumulator.value = value;
        } else if (aggregate.kind == Aggregate::Kind::sum) {
            accumulator.value = accumulator.value.unpack() + value;
        } else if (aggregate.kind == Aggregate::Kind::min) {
            accumulator.value = get_minimum(accumulator.value.unpack(), value);
        } else {
            accumulator.value = std::max(accumulator.value.unpack(), value);
        }
        return true;
    }

    void add_unassigned_rows(HashedKey written_key, std::span<const RowView> /*rows*/) override {
        unassigned_keys_.insert(written_key, true);
    }

    /// Marks each group whose key an unassigned row has as written. Returns whether all have one.
    bool mark_incomplete_groups() {
        bool are_all_assigned = true;
        unassigned_keys_.for_each([&](std::string_view key, bool /*unused*/) {
            groups().make_slots();
            FormulaGroup* const group = groups().find(hash_key(key));
            if (group != nullptr) {
                group->is_known = false;
            }
            are_all_assigned = are_all_assigned && group != nullptr;
        });
        return are_all_assigned;
    }

    void report_final_findings(FindingStore& store) override {
        const bool are_groups_complete = mark_incomplete_groups();
        std::vector<Decimal> values(aggregates_.size());
        groups().for_each([&](std::string_view key, const FormulaGroup& group) {
            bool lacks_date = false;
            for (std::size_t index = 0; index < values.size(); ++index) {
                const Accumulator& accumulator = get_accumulator(group, index);
                values[index] = accumulator.value.unpack();
                lacks_date |= !accumulator.has_value &&
                              aggregates_[index].argument.unit() != Expression::Unit::number;
            }
            if (group.is_known && lacks_date) {
                return;
            }
            comparison_.evaluate(values, stack_);
            const bool holds = comparison_.holds(stack_[0], stack_[1], tolerance_);
            if (!group.is_known || (!holds && !are_groups_complete)) {
                count_unchecked_rows(group.row_count);
                return;
            }
            count_checked_rows(group.row_count);
            if (!holds) {
                store.add(make_group_finding(key, group, stack_[0], stack_[1]));
            }
        });
    }

    PendingFinding make_group_finding(std::string_view key, const FormulaGroup& group,
                                      const Decimal& left, const Decimal& right) {
        std::vector<std::string> operands;
        operands.reserve(aggregates_.size());
        for (std::size_t index = 0; index < aggregates_.size(); ++index) {
            const Accumulator& accumulator = get_accumulator(group, index);
            operands.push_back(fmt::format(
                "{} is {}", aggregates_[index].text,
                accumulator.has_value
                    ? format_value(accumulator.value.unpack(), aggregates_[index].argument.unit())
                    : "blank"));
        }
        return tag_finding(
            {.code = FindingCode::formula,
             .rejects_row = true,
             .row = group.first_row,
             .line = group.first_line},
            describe_group(key) + describe_failure(operands, comparison_.unit(), left, right));
    }

    static std::string format_value(const Decimal& value, Expression::Unit unit) {
        constexpr Decimal max_instant{250'000'000'000}; // before the year 10000
        if (value.overflowed() ||
            (unit == Expression::Unit::date_time && value.abs() > max_instant)) {
            return "out of range";
        }
        if (unit == Expression::Unit::date_time) {
            const Decimal instant = value.widen(fraction_digits);
            return value.scale == 0 ? format_iso_date(get_instant_day(instant))
                                    : format_iso_instant(instant);
        }
        return unit == Expression::Unit::span ? format_duration(value) : value.to_grouped_string();
    }

    const Comparison& comparison_;
    const std::vector<Aggregate>& aggregates_;
    Decimal tolerance_;
    std::deque<Accumulator> accumulators_; ///< by group, then by aggregate
    KeyMap<bool> unassigned_keys_;
    std::vector<Decimal> stack_;
};

} // namespace

RuleSpec parse_formula_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"check", "tolerance", "per"});
    const ConfigNode& check = parser.node.get_required("check");
    FormulaOptions options{Comparison(check, parser.schema, !spec.group_columns.empty())};
    if (const ConfigNode* tolerance = parser.node.find("tolerance")) {
        const bool is_in_days = options.comparison.unit() != Comparison::Unit::number;
        options.tolerance = tolerance->amount() * Decimal{is_in_days ? seconds_per_day : 1};
        if (options.tolerance.units < 0 || options.tolerance.overflowed()) {
            tolerance->fail("tolerance cannot be negative, or that large");
        }
    }
    for (const Aggregate& aggregate : options.comparison.aggregates()) {
        if (aggregate.kind != Aggregate::Kind::first) {
            parser.group_by_currency(aggregate.argument.columns(), spec);
        }
    }
    spec.label = check.value;
    spec.make_rule = options.comparison.aggregates().empty()
                         ? make_rule_factory<RowFormulaRule>(options)
                         : make_rule_factory<GroupFormulaRule>(options);
    return spec;
}

} // namespace rowcall

// A value may differ only so much from the value of the same key in the baseline.
#include <algorithm>

#include <fmt/format.h>

#include "rules/baseline.hpp"
#include "rules/keyed_rows.hpp"
#include "rules/registry.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

struct VarianceOptions {
    Decimal max; ///< a fraction if `is_relative`, else an amount
    bool is_relative = false;
    std::string max_text;
};

class VarianceRule : public Rule {
public:
    VarianceRule(const RuleContext& context, const VarianceOptions& options)
        : Rule(context),
          options_(options),
          key_columns_(spec().baseline->key_columns),
          column_(spec().baseline->value_column),
          baseline_(*context.baseline),
          is_matched_(baseline_.entries.size()) {}

private:
    struct Matches {
        std::vector<std::size_t> entry_indexes;
        std::uint64_t new_key_count = 0;
        bool has_invalid_key = false;
    };

    void check_rows(RuleBatch& batch) const override {
        Matches& matches = batch.state.emplace<Matches>();
        KeyedRows keyed(batch.rows);
        for_each_row(batch, [&](RowView row) {
            if (!has_key(row, key_columns_)) {
                matches.has_invalid_key = true;
                return RowOutcome::unchecked;
            }
            keyed.add(row, key_columns_);
            return row.is_known(column_) ? RowOutcome::skipped : RowOutcome::unchecked;
        });
        keyed.for_each(baseline_.entries, [&](RowView row, HashedKey key) {
            if (const Baseline::Entry* entry = baseline_.entries.find(key)) {
                matches.entry_indexes.push_back(entry->index);
                batch.checked_row_count += row.is_known(column_) ? 1 : 0;
                compare_value(row, key.bytes, entry->value, batch.findings);
            } else if (row.is_condition_known()) {
                ++matches.new_key_count;
                batch.findings.push_back(
                    tag_finding(row.make_finding(FindingCode::new_key, key_columns_.front())));
                batch.findings.back().severity = Severity::warning;
            }
        });
    }

    void merge_rows(RuleBatch& batch) override {
        const auto& matches = batch.get_state<Matches>();
        has_invalid_key_ = has_invalid_key_ || matches.has_invalid_key;
        new_key_count_ += matches.new_key_count;
        for (const std::size_t index : matches.entry_indexes) {
            is_matched_[index] = true;
        }
    }

    void compare_value(RowView row, std::string_view key, const Decimal& former,
                       PendingFindings& findings) const {
        const Decimal difference = (row.number(column_) - former).abs();
        const Decimal allowed = options_.is_relative ? former.abs() * options_.max : options_.max;
        if (row.is_known(column_) && (difference > allowed || allowed.overflowed())) {
            PendingFinding finding = row.make_finding(FindingCode::variance, column_);
            finding.amount = difference;
            finding.currency = find_currency(spec(), key_columns_, key);
            findings.push_back(tag_finding(
                finding,
                fmt::format("{} was {} and is now {}: a difference of {}{}, where {} is allowed.",
                            describe_key(schema(), key_columns_, key), former.to_grouped_string(),
                            row.number(column_).to_grouped_string(), difference.to_grouped_string(),
                            format_percentage(difference, former.abs()), options_.max_text)));
        }
    }

    /// " (12.5%)", with more decimals where one would not show that `max` is exceeded. Empty if
    /// `base` is zero or the quotient overflows.
    std::string format_percentage(const Decimal& difference, const Decimal& base) const {
        constexpr int max_decimals = 6;
        const Decimal divisor = base.widen(difference.scale);
        Decimal dividend = difference.widen(base.scale) * Decimal{100};
        Decimal percentage;
        for (int decimals = 1; decimals <= max_decimals; ++decimals) {
            dividend = dividend * Decimal{10};
            const Decimal rounded = dividend + Decimal{divisor.units / 2, divisor.scale};
            if (divisor.units == 0 || rounded.overflowed()) {
                return {};
            }
            percentage = {rounded.units / divisor.units, decimals};
            if (percentage > (options_.is_relative ? options_.max * Decimal{100} : Decimal{})) {
                break;
            }
        }
        return fmt::format(" ({}%)", percentage.reduce_scale().to_string());
    }

    void report_final_findings(FindingStore& store) override {
        if (new_key_count_ > 0 && std::ranges::find(is_matched_, true) == is_matched_.end()) {
            report_not_checked(
                store, Severity::error,
                fmt::format("No {} of this file is in the baseline, so no {} was compared. Check "
                            "that --baseline names the right file, and that keys kept their "
                            "leading zeros.",
                            schema().join_names(key_columns_), get_column_name(column_)));
        }
        baseline_.entries.for_each([&](std::string_view key, const Baseline::Entry& entry) {
            if (is_matched_[entry.index] || has_invalid_key_) { // an invalid key might be this one
                return;
            }
            std::string_view rest = key;
            store.add(tag_finding(
                {.code = FindingCode::vanished_key,
                 .severity = Severity::warning,
                 .column = static_cast<int>(key_columns_.front()),
                 .amount = entry.value.abs(),
                 .currency = find_currency(spec(), key_columns_, key),
                 .value = format_canonical(consume_key_part(rest),
                                           schema().columns[key_columns_.front()].format)},
                fmt::format("{} had {} {} in the baseline, and has no row now.",
                            describe_key(schema(), key_columns_, key), get_column_name(column_),
                            entry.value.to_grouped_string())));
        });
    }

    const VarianceOptions& options_;
    const std::vector<ColumnIndex>& key_columns_;
    ColumnIndex column_;
    const Baseline& baseline_;
    std::vector<bool> is_matched_; ///< by baseline entry
    std::uint64_t new_key_count_ = 0;
    bool has_invalid_key_ = false;
};

VarianceOptions parse_max_variance(const ConfigNode& max) {
    const std::string_view text = max.scalar();
    const bool is_relative = text.ends_with('%');
    const auto number =
        parse_plain_number(trim(text.substr(0, text.size() - (is_relative ? 1 : 0))));
    if (!number || number->units < 0) {
        max.fail(R"(max must be a percentage such as "20%", or an amount such as 5.00)");
    }
    return {is_relative ? *number * Decimal{1, 2} : *number, is_relative, max.value};
}

} // namespace

RuleSpec parse_variance_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"column", "key", "max"});
    const ColumnIndex column = parser.get_column("column", ColumnKind::number);
    std::vector<ColumnIndex> key_columns = parser.get_columns("key");
    spec.currency_column = parser.schema.columns[column].currency;
    if (spec.currency_column && !std::ranges::contains(key_columns, *spec.currency_column)) {
        key_columns.push_back(*spec.currency_column);
    }
    spec.baseline = {key_columns, column};
    spec.label = fmt::format("variance of {} by {}", parser.schema.columns[column].name,
                             parser.schema.join_names(key_columns));
    spec.make_rule =
        make_rule_factory<VarianceRule>(parse_max_variance(parser.node.get_required("max")));
    return spec;
}

} // namespace rowcall

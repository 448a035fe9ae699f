#include "engine/plan.hpp"

#include <fmt/format.h>

#include "rules/control_total.hpp"
#include "rules/period.hpp"
#include "rules/series_context.hpp"
#include "rules/tally.hpp"
#include "text/unicode.hpp"

namespace rowcall {

Plan::Plan(Schema schema, CheckOptions options, ReferenceData references, Pass pass)
    : ConversionPlan(std::move(schema), references.master_lists, options.today),
      options_(std::move(options)),
      references_(std::move(references)),
      pass_(pass),
      rules_(this->schema().rules) {
    for (const RuleSpec& rule : rules_) {
        if (rule.when) {
            require_known_markers(*rule.when);
        }
    }
    for (const ControlTotal& control_total : options_.control_totals) {
        rules_.push_back(make_control_total_spec(this->schema(), control_total));
    }
    if (const auto column = options_.by_month ? find_date_column(this->schema()) : std::nullopt) {
        rules_.push_back(make_month_tally_spec(*column));
    }
}

/// The loader verifies `when` against `values`, but has no master lists.
void Plan::require_known_markers(const RuleCondition& condition) const {
    const ColumnPlan& plan = columns()[condition.column];
    for (const RuleCondition::Marker& marker : condition.markers) {
        if (plan.master_list && marker.key.front() != blank_key &&
            plan.master_list->find(hash_key(marker.key)) == nullptr) {
            throw Error(fmt::format("{}: {} is not in the master list of {}", marker.location,
                                    quote_text(marker.text), quote_text(plan.column->name)));
        }
    }
}

std::vector<std::unique_ptr<BatchConsumer>> Plan::make_rules(SeriesContext* series) const {
    std::vector<std::unique_ptr<BatchConsumer>> rules;
    for (const RuleSpec& spec : rules_) {
        const std::size_t index = rules.size();
        const Baseline* baseline = spec.baseline ? references_.baselines.at(index).get() : nullptr;
        rules.push_back(
            spec.make_rule({schema(), spec, static_cast<int>(index), baseline, series}));
    }
    if (const auto column = find_date_column(schema())) {
        rules.push_back(
            make_period_collector(*column, series != nullptr ? &series->get_months() : nullptr));
    }
    return rules;
}

} // namespace rowcall

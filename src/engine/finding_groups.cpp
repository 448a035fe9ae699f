#include "engine/finding_groups.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/output_rule_numbers.hpp"
#include "finding/catalogue.hpp"
#include "schema/describe.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// What a cell with this finding should have been.
std::string describe_expected(FindingCode code, const ColumnPlan& plan) {
    const Column& column = *plan.column;
    switch (code) {
    case FindingCode::out_of_range: return describe_range({.min = plan.min, .max = plan.max});
    case FindingCode::not_allowed: {
        std::vector<std::string> values;
        std::ranges::transform(column.values, std::back_inserter(values), quote_text);
        return join_list(values, "or");
    }
    case FindingCode::unknown_code:
        return column.lookup ? std::filesystem::path(column.lookup->file).filename().string() : "";
    case FindingCode::bad_pattern:
        if (!column.description.empty()) {
            return quote_text(column.description);
        }
        return column.pattern ? column.pattern->source() : "";
    case FindingCode::bad_length: return describe_length(column);
    default:
        return describe_type(column) +
               (column.has_currency_scale ? ", with at most the decimals of its currency" : "");
    }
}

/// `cause.impact` remains only if all findings are in one currency.
void set_impact_by_currency(const FindingStore::Summary& summary, FindingGroup& cause) {
    cause.impact_by_currency.assign(summary.impact_by_currency.begin(),
                                    summary.impact_by_currency.end());
    if (!cause.impact_by_currency.empty()) {
        const bool is_one_currency =
            cause.impact_by_currency.size() == 1 && cause.impact->is_zero();
        cause.impact =
            is_one_currency ? std::optional(cause.impact_by_currency.front().second) : std::nullopt;
    }
}

FindingGroup describe_cause(const Plan& plan, const Result& result, std::size_t id) {
    const FindingStore::Summary& summary = result.store->summary(id);
    FindingGroup cause{.code = summary.code,
                       .severity = summary.severity,
                       .count = summary.count,
                       .listed = summary.count,
                       .id = id};
    if (summary.impact && !summary.impact->overflowed()) {
        cause.impact = summary.impact;
        set_impact_by_currency(summary, cause);
    }
    std::string expected;
    std::string description;
    const Plan* const output_plan = plan.get_output_plan();
    const auto output_column = find_output_column(summary.rule);
    if (output_column || summary.column != PendingFinding::none) {
        const ColumnPlan& column = output_column
                                       ? output_plan->columns()[*output_column]
                                       : plan.columns()[static_cast<ColumnIndex>(summary.column)];
        cause.column = column.column->name;
        expected = describe_expected(summary.code, column);
        if (!column.column->description.empty() && summary.code != FindingCode::bad_pattern) {
            description = escape_for_display(column.column->description);
        }
    }
    if (summary.code == FindingCode::bad_encoding) {
        const std::string& encoding =
            output_column ? output_plan->schema().file.encoding : result.layout.encoding;
        expected = encoding.empty() ? "UTF-8" : encoding;
    }
    if (output_column || summary.rule == output_file_rule_number) {
        cause.rule =
            "output as " + output_plan->schema().path + (output_column ? ": " + *cause.column : "");
    }
    if (const auto rule = std::ranges::find(result.rules, summary.rule, &RuleOutcome::number);
        rule != result.rules.end()) {
        cause.rule = rule->rule;
    }
    const bool is_whole_file = summary.code == FindingCode::bad_encoding && result.lines.total == 0;
    cause.message = is_whole_file ? "the file is not in the declared encoding"
                                  : format_statement(cause.code, cause.count, expected);
    cause.message_of_one = format_sentence(cause.code, expected);
    if (!description.empty()) {
        cause.message += fmt::format(" ({})", description);
        cause.message_of_one.insert(cause.message_of_one.size() - 1,
                                    fmt::format(" ({})", description));
    }
    if (cause.count == 1 && get_entry(cause.code).properties.uses_definite_article) {
        cause.message.replace(0, 1, "the");
    }
    return cause;
}

/// The negated amounts that `cause` affects, in the order of `currencies`; empty if unknown.
std::vector<Decimal> get_impact_key(const FindingGroup& cause,
                                    const std::vector<Group>& currencies) {
    std::vector<Decimal> key;
    if (!cause.impact && cause.impact_by_currency.empty()) {
        return key;
    }
    for (const Group& currency : currencies) {
        const auto found = std::ranges::find(cause.impact_by_currency, currency.value,
                                             &std::pair<std::string, Decimal>::first);
        key.push_back(found != cause.impact_by_currency.end() ? -found->second : Decimal{});
    }
    key.push_back(-cause.impact.value_or(Decimal{}));
    return key;
}

/// Errors first; then those with an unknown amount; then by the amount affected, in the currency
/// with the most rows first.
void rank_causes(Result& result) {
    std::vector<Group> currencies = result.currencies;
    std::ranges::stable_sort(currencies, std::greater(), &Group::rows);
    std::ranges::sort(result.causes, {}, [&](const FindingGroup& cause) {
        const FindingStore::Summary& summary = result.store->summary(cause.id);
        return std::tuple(cause.severity, get_impact_key(cause, currencies), cause.code,
                          summary.column, summary.rule, summary.was_warning);
    });
}

void limit_listed_findings(Result& result, std::uint64_t max_count) {
    std::vector<std::uint64_t> listed(result.causes.size());
    result.store->read(result.causes, [&](const Finding& finding) {
        if (max_count == 0) {
            return false;
        }
        --max_count;
        ++listed[finding.cause->id];
        return true;
    });
    for (FindingGroup& cause : result.causes) {
        cause.listed = listed[cause.id];
    }
}

} // namespace

void build_finding_groups(const Plan& plan, const TableFacts& facts, Result& result) {
    const FindingStore& store = *result.store;
    for (std::size_t id = 0; id < store.get_group_count(); ++id) {
        result.causes.push_back(describe_cause(plan, result, id));
        result.causes.back().hint =
            store.summary(id).rule >= output_file_rule_number
                ? "The destination's schema reports this. Correct the source, or change "
                  "[output.columns]; nothing is rounded or cut to fit."
                : make_hint(result.causes.back(), {plan, facts, result});
    }
    rank_causes(result);
    if (const auto max_count = plan.options().max_findings) {
        limit_listed_findings(result, *max_count);
    }
    for (RuleOutcome& outcome : result.rules) {
        for (const FindingGroup& cause : result.causes) {
            if (store.summary(cause.id).rule == outcome.number &&
                cause.code != FindingCode::new_key && cause.code != FindingCode::vanished_key) {
                outcome.held = false;
                outcome.broken = outcome.broken || cause.code != FindingCode::not_checked;
            }
        }
    }
    result.accepted =
        !std::ranges::contains(result.causes, Severity::error, &FindingGroup::severity);
    result.rows.bad = store.bad_rows();
    result.rows.accepted = result.accepted ? result.rows.in_file : 0;
}

} // namespace rowcall

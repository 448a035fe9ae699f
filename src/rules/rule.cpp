#include "rules/rule.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rules/series_context.hpp"
#include "value/digits.hpp"

namespace rowcall {

std::string format_rule_label(const Schema& schema, const RuleSpec& spec) {
    return fmt::format("{}{}{}{}", spec.label, spec.group_columns.empty() ? "" : " per ",
                       schema.join_names(spec.group_columns), spec.when ? spec.when->label : "");
}

std::string describe_group(const RuleContext& context, std::string_view key) {
    return key.empty() ? "" : describe_key(context.schema, context.spec.group_columns, key) + ": ";
}

std::string find_currency(const RuleSpec& spec, std::span<const ColumnIndex> key_columns,
                          std::string_view key) {
    for (const ColumnIndex column : key_columns) {
        const KeyPart part = consume_key_part(key);
        if (column == spec.currency_column) {
            return std::string(part.text);
        }
    }
    return {};
}

void add_in_file_order(PendingFindings findings, FindingStore& store) {
    std::ranges::stable_sort(findings, {}, &PendingFinding::row);
    for (const PendingFinding& finding : findings) {
        store.add(finding);
    }
}

RuleOutcome make_series_outcome(const RuleContext& context) {
    return {.rule = format_rule_label(context.schema, context.spec) + ", across files",
            .number = context.series->get_rule_number(context.index)};
}

PendingFinding tag_series_finding(const RuleContext& context, PendingFinding finding,
                                  std::string detail) {
    finding.rule = context.series->get_rule_number(context.index);
    finding.severity = context.spec.severity;
    finding.detail = std::move(detail);
    return finding;
}

void Rule::process_batch(BatchContext& context) const {
    check_rows(context.state.emplace<RuleBatch>(BatchContext{context.rows, context.findings}));
}

void Rule::merge_batch(BatchContext& context) {
    auto& batch = context.get_state<RuleBatch>();
    merge_rows(batch);
    checked_row_count_ += batch.checked_row_count;
    unchecked_row_count_ += batch.unchecked_row_count;
}

std::optional<bool> test_condition(const RuleCondition& condition, RowView row, ByteBuffer& key) {
    const CellState state = row.state(condition.column);
    if (condition.tests_blank && state != CellState::parse_failed) {
        return (state == CellState::blank || state == CellState::absent) != condition.is_negated;
    }
    if (state > CellState::blank) {
        return std::nullopt;
    }
    key.clear();
    row.append_key(key, condition.column);
    return std::ranges::contains(condition.markers, key.view(), &RuleCondition::Marker::key) !=
           condition.is_negated;
}

PendingFinding Rule::tag_finding(PendingFinding finding, std::string detail) const {
    finding.rule = context_.index;
    finding.severity = std::max(finding.severity, spec().severity);
    finding.detail = std::move(detail);
    return finding;
}

void Rule::report_not_checked(FindingStore& store, Severity severity, std::string detail,
                              int column) {
    has_reported_unchecked_ = true;
    store.add(
        tag_finding({.code = FindingCode::not_checked, .severity = severity, .column = column},
                    std::move(detail)));
}

void Rule::report_unreadable_part(FindingStore& store, std::string_view part, int column) {
    report_not_checked(
        store, Severity::warning,
        fmt::format("{} could not be checked, because a cell is unreadable or a column is absent.",
                    part),
        column);
}

void Rule::finish(FindingStore& store, Result& result) {
    report_final_findings(store);
    if (unchecked_row_count_ > 0 && !has_reported_unchecked_) {
        report_unreadable_part(store, format_count(unchecked_row_count_, "row"));
    }
    result.rules.push_back({.rule = format_rule_label(schema(), spec()),
                            .rows = checked_row_count_,
                            .number = context_.index});
    complete_result(store, result);
}

} // namespace rowcall

#include "rowcall/summary.hpp"

#include <algorithm>
#include <utility>

#include "report/phrases.hpp"
#include "report/text_table.hpp"
#include "rowcall/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

ResultSummary::Table make_summary_table(TextTable table) {
    auto [text_column_count, rows] = std::move(table);
    return {text_column_count, std::move(rows)};
}

/// The undated rows come last.
ResultSummary::Table make_month_summary(Tally months) {
    std::ranges::stable_partition(months.groups,
                                  [](const Group& month) { return !month.value.empty(); });
    ResultSummary::Table table{.rows = {{"month", "rows"}}};
    for (const auto& total : months.groups.front().totals) {
        table.rows.front().push_back(escape_for_display(total.column));
    }
    for (const Group& month : months.groups) {
        table.rows.push_back({month.value, format_integer(month.rows)});
        for (const auto& total : month.totals) {
            table.rows.back().push_back(total.figure.to_grouped_string());
        }
    }
    return table;
}

} // namespace

ResultSummary summarize_result(const Result& result) {
    ResultSummary summary{.rejection_reason = format_rejection_reason(result),
                          .line_counts = format_line_counts(result),
                          .layout_notes = format_layout_notes(result),
                          .excluded_lines = make_summary_table(make_excluded_line_table(result))};
    for (const FindingGroup& cause : result.causes) {
        summary.causes.push_back({format_headline(cause), format_affected_amount(cause, result)});
    }
    for (TextTable& table : make_figure_tables(result)) {
        summary.figure_tables.push_back(make_summary_table(std::move(table)));
    }
    if (result.months && !result.months->groups.empty()) {
        summary.months = make_month_summary(*result.months);
    }
    return summary;
}

} // namespace rowcall

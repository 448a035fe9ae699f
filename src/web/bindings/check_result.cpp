#include "check_result.hpp"

#include <chrono>
#include <ranges>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "rowcall/summary.hpp"

namespace rowcall::web {
namespace {

JsValue convert_table(const ResultSummary::Table& table) {
    return make_object({{"textColumnCount", table.text_column_count}, {"rows", table.rows}});
}

JsValue convert_cause(const FindingGroup& cause, const ResultSummary::Cause& summary) {
    auto hint_lines =
        cause.hint | std::views::split('\n') |
        std::views::transform([](const auto& line) { return std::string_view(line); });
    return make_object(
        {{"code", get_name(cause.code)},
         {"isError", cause.severity == Severity::error},
         {"headline", summary.headline},
         {"hint", make_escaped_array(hint_lines).call<JsValue>("join", JsValue("\n"))},
         {"count", cause.count},
         {"affectedAmount", summary.affected_amount}});
}

std::string format_iso_date(std::chrono::sys_days day) {
    const std::chrono::year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

JsValue convert_period(const Period& period) {
    return make_object(
        {{"first", format_iso_date(period.first)}, {"last", format_iso_date(period.last)}});
}

JsValue convert_series_file(const SeriesFile& file) {
    return make_object({{"name", escape_for_display(file.file)},
                        {"period", file.period.transform(convert_period)},
                        {"overlap", file.overlap.transform(convert_period)}});
}

JsValue convert_timeline(const Result& result) {
    return make_object({{"files", make_array(result.files, convert_series_file)},
                        {"gaps", make_array(result.gaps, convert_period)}});
}

} // namespace

JsValue convert_result(const Result& result) {
    const ResultSummary summary = summarize_result(result);
    std::vector<JsValue> causes;
    for (const auto& [cause, cause_summary] : std::views::zip(result.causes, summary.causes)) {
        causes.push_back(convert_cause(cause, cause_summary));
    }
    return make_object(
        {{"isAccepted", result.accepted},
         {"rowCount", result.rows.in_file},
         {"acceptedRowCount", result.rows.accepted},
         {"rejectionReason", summary.rejection_reason},
         {"lineSummary", summary.line_counts},
         {"excludedLines", convert_table(summary.excluded_lines)},
         {"notes", summary.layout_notes},
         {"causes", causes},
         {"tables", make_array(summary.figure_tables, convert_table)},
         {"months", summary.months.rows.empty() ? JsValue::null() : convert_table(summary.months)},
         {"timeline", result.files.empty() ? JsValue::null() : convert_timeline(result)}});
}

} // namespace rowcall::web

#include "report/html/section.hpp"

#include <ranges>

#include "report/finding_lines.hpp"
#include "report/html/charts.hpp"
#include "report/phrases.hpp"
#include "report/sender_advice.hpp"
#include "report/text_table.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// This many findings are table rows in the markup, for mail programs that run no script.
constexpr std::uint64_t static_row_count = 200;

TemplateList make_text_list(const std::vector<std::string>& texts) {
    return {texts.begin(), texts.end()};
}

/// The data of table.mustache.
TemplateData make_table_data(const TextTable& table) {
    const auto make_cells = [&](const std::vector<std::string>& texts) {
        TemplateList cells;
        for (const std::string& text : texts) {
            cells.emplace_back(
                TemplateObject{{"text", text}, {"is_number", cells.size() >= table.text_columns}});
        }
        return cells;
    };
    TemplateList rows;
    for (const auto& row : table.rows | std::views::drop(1)) {
        rows.emplace_back("cells", make_cells(row));
    }
    return TemplateObject{{"headings", make_cells(table.rows.front())}, {"rows", rows}};
}

TemplateList make_table_list(const std::vector<TextTable>& tables) {
    return tables | std::views::filter(&TextTable::has_rows) |
           std::views::transform(make_table_data) | std::ranges::to<TemplateList>();
}

TemplateData make_sender_block(const Result& result) {
    TemplateList changes;
    for (const RequestedChange& change : make_requested_changes(result)) {
        changes.emplace_back(TemplateObject{{"headline", change.headline},
                                            {"advice", change.advice},
                                            {"examples", make_text_list(change.examples)}});
    }
    return changes.empty() ? TemplateData(false) : TemplateData("changes", changes);
}

TemplateData make_findings_block(const Result& result) {
    if (result.causes.empty()) {
        return false;
    }
    std::uint64_t listed_count = 0;
    std::uint64_t total_count = 0;
    TemplateList causes;
    for (const FindingGroup& cause : result.causes) {
        listed_count += cause.listed;
        total_count += cause.count;
        causes.emplace_back(TemplateObject{{"severity", std::string(get_name(cause.severity))},
                                           {"headline", format_headline(cause)},
                                           {"hint", cause.hint}});
    }
    TemplateList headings{"row", "cell", "column", "as written", "cause", "what is wrong"};
    if (!result.files.empty()) {
        headings.emplace(headings.begin(), "file");
    }
    TemplateList rows;
    result.for_each_finding(
        [&](const Finding& finding) {
            rows.emplace_back("cells", make_text_list(make_finding_cells(result, finding)));
        },
        static_row_count);
    return TemplateObject{
        {"cause_table", make_table_data(make_cause_table(result))},
        {"causes", causes},
        {"headings", headings},
        {"rows", rows},
        {"shown_count", format_integer(rows.size())},
        {"listed_count", format_integer(listed_count)},
        {"total_count",
         make_optional_text(listed_count < total_count ? format_integer(total_count) : "")}};
}

TextTable make_skipped_table(const Result& result) {
    constexpr std::size_t max_line_count = 1000;
    TextTable table{2, {{"location", "left out by a skip pattern"}}};
    std::uint64_t line_count = 0;
    for_each_skipped_line(result, [&](const std::string& location, std::string_view text) {
        if (++line_count <= max_line_count) {
            table.rows.push_back({location, escape_for_display(text)});
        }
    });
    if (line_count > max_line_count) {
        table.rows.push_back({"", format_count(line_count - max_line_count, "more line")});
    }
    return table;
}

TemplateData make_reading_block(const Result& result) {
    if (result.lines.total == 0) {
        return false;
    }
    return TemplateObject{{"notes", make_text_list(format_layout_notes(result))},
                          {"tables", make_table_list({make_excluded_line_table(result),
                                                      make_skipped_table(result)})}};
}

TemplateData make_audit_block(const Result& result) {
    if (!result.audit) {
        return false;
    }
    return TemplateObject{{"note", format_audit_note(*result.audit)},
                          {"file_table", make_table_data(make_audit_table(*result.audit))}};
}

} // namespace

TemplateObject make_section_summary(const Result& result) {
    return {{"status", result.accepted ? "accepted" : "rejected"},
            {"verdict", std::string(get_verdict_word(result))},
            {"file", format_file_name(result.file)},
            {"rows_in_file", format_integer(result.rows.in_file)},
            {"rows_accepted", format_integer(result.rows.accepted)},
            {"error_count", format_integer(count_findings(result, Severity::error))},
            {"warning_count", format_integer(count_findings(result, Severity::warning))},
            {"first_cause", result.causes.empty() ? "" : format_headline(result.causes.front())}};
}

TemplateObject make_section_details(const Result& result) {
    const TemplateList figures = make_table_list(make_figure_tables(result));
    return {{"reason", format_rejection_reason(result)},
            {"line_counts", format_line_counts(result)},
            {"sender", make_sender_block(result)},
            {"findings", make_findings_block(result)},
            {"bad_row_map", make_bad_row_map(result)},
            {"month_chart", make_month_chart(result)},
            {"timeline", make_timeline(result)},
            {"figures", figures.empty() ? TemplateData(false) : TemplateData("tables", figures)},
            {"reading", make_reading_block(result)},
            {"provenance", format_provenance(result.schema)},
            {"audit", make_audit_block(result)}};
}

std::vector<std::string> make_finding_cells(const Result& result, const Finding& finding) {
    std::vector<std::string> cells{finding.row == 0 ? "" : std::to_string(finding.row),
                                   finding.cell(),
                                   escape_for_display(finding.column.value_or("")),
                                   escape_for_display(finding.value.value_or("")),
                                   std::string(get_name(finding.cause->code)),
                                   escape_for_display(finding.message())};
    if (!result.files.empty()) {
        cells.insert(cells.begin(), escape_for_display(finding.file.value_or("")));
    }
    return cells;
}

} // namespace rowcall

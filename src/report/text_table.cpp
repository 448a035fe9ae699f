#include "report/text_table.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "report/phrases.hpp"
#include "rules/tally.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

TextTable make_total_table(const Result& result) {
    TextTable table{1, {{"column", result.accepted ? "total" : "total of the readable cells"}}};
    for (const auto& [column, total] : result.lines.total > 0 ? result.totals : Totals()) {
        table.rows.push_back({escape_for_display(column), total.to_grouped_string()});
    }
    return table;
}

/// The period and balances of each file of a series, and of the whole result.
TextTable make_period_table(const Result& result) {
    const bool is_series = !result.files.empty();
    const bool has_balances =
        result.balances || std::ranges::any_of(result.files, [](const SeriesFile& file) {
            return file.balances.has_value();
        });
    const bool has_dates = is_series || result.period;
    TextTable table{(is_series ? 1U : 0U) + (has_dates ? 2U : 0U)};
    const auto add_row = [&](const std::array<std::string, 6>& cells) {
        const std::array is_shown{is_series, has_dates,    has_dates,
                                  is_series, has_balances, has_balances};
        std::vector<std::string>& row = table.rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (is_shown[i]) {
                row.push_back(cells[i]);
            }
        }
    };
    const auto add_file = [&](const SeriesFile& file) {
        add_row({format_file_name(file.file), file.period ? format_day(file.period->first) : "",
                 file.period ? format_day(file.period->last) : "", format_integer(file.rows),
                 file.balances ? file.balances->opening.to_grouped_string() : "",
                 file.balances ? file.balances->closing.to_grouped_string() : ""});
    };
    if (has_dates || has_balances) {
        add_row({"file", "first date", "last date", "rows", "opening balance", "closing balance"});
        std::ranges::for_each(result.files, add_file);
        add_file({.file = "all files",
                  .rows = result.rows.in_file,
                  .period = result.period,
                  .balances = result.balances});
    }
    return table;
}

/// Adds rows for the lines of `kind` in `file`, which has `line_count` of them.
void add_excluded_lines(TextTable& table, const Result& file, const std::string& row_prefix,
                        LineKind kind, std::uint64_t line_count) {
    constexpr std::size_t max_listed_count = 8;
    constexpr std::size_t max_text_size = 120;
    const std::string name(get_name(kind));
    std::size_t listed_count = 0;
    for (const ExcludedLine& line : file.excluded_lines) {
        if (line.kind == kind && listed_count++ < max_listed_count) {
            table.rows.push_back({name, row_prefix + std::to_string(line.row),
                                  truncate_text(escape_for_display(line.value), max_text_size)});
            line_count -=
                std::min<std::uint64_t>(line_count, 1 + std::ranges::count(line.value, '\n'));
        }
    }
    if (listed_count > max_listed_count) {
        table.rows.push_back({name, "", "... " + format_count(line_count, "more line")});
    }
}

TextTable make_rule_table(const Result& result) {
    TextTable table{2, {{"rule", "outcome"}}};
    for (const RuleOutcome& rule : result.rules) {
        table.rows.push_back({escape_for_display(rule.rule), format_outcome(rule)});
    }
    return table;
}

TextTable make_conversion_table(const Conversion& conversion) {
    TextTable table{2,
                    {{"output as " + escape_for_display(conversion.schema), "from", "source sum",
                      "result sum"}}};
    for (const ConvertedTotal& total : conversion.totals) {
        table.rows.push_back({escape_for_display(total.column), escape_for_display(total.source),
                              total.source_total.to_grouped_string(),
                              total.result_total.to_grouped_string()});
    }
    if (!table.has_rows()) {
        table.rows.push_back({"(no amounts)"});
    }
    return table;
}

/// The indexes of the groups to list, ascending: all, or else those with the most rows.
std::vector<std::size_t> select_listed_groups(const std::vector<Group>& groups) {
    constexpr std::size_t shortened_count = 20;
    std::vector<std::size_t> indexes(groups.size() > max_listed_group_count ? shortened_count
                                                                            : groups.size());
    const auto has_more_rows = [&](std::size_t a, std::size_t b) {
        return std::pair(groups[b].rows, a) < std::pair(groups[a].rows, b);
    };
    std::ranges::partial_sort_copy(std::views::iota(std::size_t{0}, groups.size()), indexes,
                                   has_more_rows);
    std::ranges::sort(indexes);
    return indexes;
}

/// The groups that are not listed share the last row, so that the table still adds up.
TextTable make_group_table(const std::string& heading, const std::vector<Group>& groups) {
    TextTable table{1, {{escape_for_display(heading), "rows"}}};
    const auto add_row = [&](const std::string& label, const Group& group) {
        table.rows.push_back({label, format_integer(group.rows)});
        for (const auto& [column, total] : group.totals) {
            std::vector<std::string>& headings = table.rows.front();
            const std::string name = escape_for_display(column);
            const auto found = std::find(headings.begin() + 2, headings.end(), name);
            const auto index = static_cast<std::size_t>(found - headings.begin());
            if (index == headings.size()) {
                headings.push_back(name);
            }
            table.rows.back().resize(headings.size());
            table.rows.back()[index] = total.to_grouped_string();
        }
    };
    const std::vector<std::size_t> listed = select_listed_groups(groups);
    Group remainder;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const Group& group = groups[index];
        if (std::ranges::binary_search(listed, index)) {
            add_row(format_group_label(group), group);
            continue;
        }
        remainder.rows += group.rows;
        add_totals(remainder.totals, group.totals);
    }
    if (listed.size() < groups.size()) {
        add_row(fmt::format("({}, listed in JSON)",
                            format_count(groups.size() - listed.size(), "other value")),
                remainder);
    }
    return table;
}

} // namespace

std::vector<std::string> TextTable::format_lines() const {
    std::vector<std::string> lines;
    if (!has_rows()) {
        return lines;
    }
    constexpr std::size_t max_width = 64; // one long value must not push all other rows apart
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] =
                std::max(widths[column], std::min(get_display_width(row[column]), max_width));
        }
    }
    for (const auto& row : rows) {
        std::string& line = lines.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(
                widths[column] - std::min(widths[column], get_display_width(row[column])), ' ');
            line.append("  ").append(column < text_columns ? row[column] + padding
                                                           : padding + row[column]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

void TextTable::print(BufferedWriter& out) const {
    out.write(has_rows() ? "\n" : "");
    for (const std::string& line : format_lines()) {
        out.print("{}\n", line);
    }
}

TextTable make_cause_table(const Result& result) {
    const bool has_rule = std::ranges::any_of(
        result.causes, [](const FindingGroup& cause) { return cause.rule.has_value(); });
    const bool has_amount = std::ranges::any_of(result.causes, [&](const FindingGroup& cause) {
        return !format_affected_amount(cause, result).empty();
    });
    TextTable table{2,
                    {{"cause", has_rule ? "column or rule" : "column", "count",
                      has_amount ? "amount affected" : ""}}};
    for (const FindingGroup& cause : result.causes) {
        table.rows.push_back({std::string(get_name(cause.code)) +
                                  (cause.severity == Severity::warning ? " (warning)" : ""),
                              get_subject(cause), format_integer(cause.count),
                              format_affected_amount(cause, result)});
    }
    return table;
}

TextTable make_excluded_line_table(const Result& result) {
    TextTable table{3, {{"left out", "row", "text"}}};
    const auto add_file = [&](const Result& file, const std::string& row_prefix) {
        add_excluded_lines(table, file, row_prefix, LineKind::title, file.lines.title);
        add_excluded_lines(table, file, row_prefix, LineKind::footer, file.lines.footer);
    };
    if (result.files.empty()) {
        add_file(result, "");
    }
    for (const SeriesFile& file : result.files) {
        add_file(*file.result, format_file_name(file.file) + ", ");
    }
    return table;
}

std::vector<TextTable> make_figure_tables(const Result& result) {
    std::vector<TextTable> tables{make_period_table(result), make_total_table(result),
                                  make_group_table("currency", result.currencies),
                                  make_rule_table(result)};
    for (const Tally& tally : result.tallies) {
        tables.push_back(make_group_table(tally.column, tally.groups));
    }
    if (result.conversion) {
        tables.push_back(make_conversion_table(*result.conversion));
    }
    std::erase_if(tables, [](const TextTable& table) { return !table.has_rows(); });
    return tables;
}

TextTable make_audit_table(const Audit& audit) {
    TextTable table{3, {{"role", "file", "SHA-256", "bytes"}}};
    for (const AuditFile& file : audit.files) {
        table.rows.push_back(
            {file.role, format_file_name(file.path), file.sha256, format_integer(file.bytes)});
    }
    return table;
}

std::vector<std::string> format_evidence_lines(const Result& result) {
    std::vector<std::string> lines = make_period_table(result).format_lines();
    lines.append_range(make_group_table("currency", result.currencies).format_lines());
    if (result.conversion) {
        lines.append_range(make_conversion_table(*result.conversion).format_lines());
    }
    lines.push_back(format_provenance(result.schema));
    if (result.audit) {
        lines.push_back(format_audit_note(*result.audit));
        lines.append_range(make_audit_table(*result.audit).format_lines());
    }
    return lines;
}

} // namespace rowcall

#include "report/phrases.hpp"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/calendar.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

std::string format_delimiter_name(char delimiter) {
    switch (delimiter) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    default: return quote_text({&delimiter, 1});
    }
}

} // namespace

std::string format_quoted_list(const std::vector<std::string>& texts) {
    return join_list(texts | std::views::transform(quote_text) | std::ranges::to<std::vector>(),
                     "and");
}

std::string format_verdict_counts(const VerdictCounts& counts) {
    return fmt::format(
        "{}: {} accepted, {} rejected{}",
        format_count(counts.accepted + counts.rejected + counts.failed, "file"),
        format_integer(counts.accepted), format_integer(counts.rejected),
        counts.failed > 0 ? fmt::format(", {} not checked", format_integer(counts.failed)) : "");
}

std::string_view get_version() {
    return ROWCALL_VERSION;
}

std::string format_provenance(const std::string& schema) {
    return fmt::format("rowcall {}{}{}", get_version(), schema.empty() ? "" : ", schema ",
                       escape_for_display(schema));
}

std::string format_day(std::chrono::sys_days day) {
    return format_iso_date(to_day(day));
}

std::string format_audit_note(const Audit& audit) {
    return escape_for_display(fmt::format("checked at {}{}{}", audit.time,
                                          audit.options.empty() ? "" : " with the options ",
                                          fmt::join(audit.options, " ")));
}

std::string truncate_text(std::string_view text, std::size_t max_size) {
    if (text.size() <= max_size) {
        return std::string(text);
    }
    const auto is_continuation_byte = [](char c) { return (c & 0xC0) == 0x80; };
    while (max_size > 0 && is_continuation_byte(text[max_size])) {
        --max_size;
    }
    return std::string(text.substr(0, max_size)) + "...";
}

std::uint64_t count_findings(const Result& result, Severity severity) {
    std::uint64_t count = 0;
    for (const FindingGroup& cause : result.causes) {
        count += cause.severity == severity ? cause.count : 0;
    }
    return count;
}

std::string_view get_verdict_word(const Result& result) {
    return result.accepted ? "ACCEPTED" : "REJECTED";
}

std::string format_file_name(const std::string& file) {
    return file == "-" ? "standard input" : escape_for_display(file);
}

std::string format_verdict_line(const Result& result) {
    return fmt::format("{}  {}  rows in file {}  rows accepted {}", get_verdict_word(result),
                       format_file_name(result.file), format_integer(result.rows.in_file),
                       format_integer(result.rows.accepted));
}

std::string format_rejection_reason(const Result& result) {
    if (result.accepted) {
        return {};
    }
    if (result.rows.bad == 0) {
        return "the file as a whole is at fault, so no row may go in";
    }
    return fmt::format("{} {} bad, so none may go in", format_count(result.rows.bad, "row"),
                       result.rows.bad == 1 ? "is" : "are");
}

std::string format_line_counts(const Result& result) {
    const LineCounts& lines = result.lines;
    if (lines.total == 0) {
        return {};
    }
    std::string parts;
    const auto add = [&](std::uint64_t count, std::string_view kind) {
        if (count > 0 || kind == "rows") {
            parts +=
                fmt::format("{}{} {}", parts.empty() ? "" : " + ", format_integer(count), kind);
        }
    };
    add(lines.title, "title");
    add(lines.header, "header");
    add(lines.rows, lines.rows == 1 ? "row" : "rows");
    add(lines.continued, "continued");
    add(lines.blank, "blank");
    add(lines.skipped, "skipped");
    add(lines.footer, "footer");
    return fmt::format("{} = {}, confirmed by a second count", format_count(lines.total, "line"),
                       parts);
}

std::vector<std::string> format_layout_notes(const Result& result) {
    const Layout& layout = result.layout;
    std::vector<std::string> notes;
    if (result.lines.total == 0) {
        return notes;
    }
    notes.push_back(fmt::format(
        "{}, {}{}",
        layout.delimiter ? fmt::format("read as {} with {}", escape_for_display(layout.encoding),
                                       format_delimiter_name(*layout.delimiter))
                         : "read from the sheet " + quote_text(layout.sheet.value_or("")),
        layout.header_row > 0 ? fmt::format("header in row {}", layout.header_row) : "no header",
        layout.columns_reordered ? ", columns in another order than the schema's" : ""));
    if (!layout.other_sheets.empty()) {
        notes.push_back("other sheets, not checked: " + format_quoted_list(layout.other_sheets));
    }
    if (layout.hidden_rows > 0) {
        notes.push_back(format_count(layout.hidden_rows, "hidden row") +
                        ", checked and counted like the others");
    }
    if (!layout.absent_columns.empty()) {
        notes.push_back("optional columns that the file lacks: " +
                        format_quoted_list(layout.absent_columns));
    }
    for (const auto& [column, cells] : result.filled_down) {
        notes.push_back(fmt::format("{}: {} filled down from above", escape_for_display(column),
                                    format_count(cells, "empty cell")));
    }
    return notes;
}

std::string get_subject(const FindingGroup& cause) {
    return escape_for_display(cause.rule.value_or(cause.column.value_or("")));
}

std::string format_headline(const FindingGroup& cause) {
    const std::string subject = get_subject(cause);
    return fmt::format("{}{}{}", subject, subject.empty() ? "" : ": ",
                       escape_for_display(cause.message));
}

std::string format_affected_amount(const FindingGroup& cause, const Result& result) {
    if (cause.impact) {
        return cause.impact->to_grouped_string();
    }
    std::string amounts;
    for (const auto& [currency, amount] : cause.impact_by_currency) {
        amounts += fmt::format("{}{} {}", amounts.empty() ? "" : "; ", amount.to_grouped_string(),
                               escape_for_display(currency));
    }
    const bool has_amounts = !result.totals.empty() || !result.currencies.empty();
    return amounts.empty() && has_amounts ? "unknown" : amounts;
}

void append_finding(ByteBuffer& out, const Finding& finding) {
    const std::size_t start = out.size();
    const auto next_part = [&]() -> ByteBuffer& { return out.size() > start ? out += "  " : out; };
    const fmt::format_int row(finding.row);
    const std::string_view row_text(row.data(), row.size());
    if (finding.file) {
        append_for_display(out, *finding.file);
    }
    if (finding.row > 0) {
        (next_part() += "row ") += row_text;
    }
    if (finding.line != finding.row) {
        ((out += " (line ") += fmt::format_int(finding.line).c_str()) += ')';
    }
    if (finding.field && finding.row > 0) {
        (next_part() += format_column_letters(*finding.field)) += row_text;
    }
    if (finding.value) {
        append_for_display(next_part() += '"', *finding.value);
        out += '"';
    }
    if (!finding.detail.empty()) {
        append_for_display(next_part(), finding.detail);
    }
}

std::string format_finding(const Finding& finding) {
    ByteBuffer text;
    append_finding(text, finding);
    return std::string(text.view());
}

std::string format_outcome(const RuleOutcome& rule) {
    if (!rule.held) {
        return rule.broken ? "broken: see the findings" : "not checked in full";
    }
    return rule.rows == 0 ? "applied to 0 rows, so it checked nothing"
                          : "held on " + format_count(rule.rows, "row");
}

std::string format_group_label(const Group& group) {
    return group.value.empty() ? "(blank)" : escape_for_display(group.value);
}

} // namespace rowcall

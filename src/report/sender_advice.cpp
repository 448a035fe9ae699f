#include "report/sender_advice.hpp"

#include <fmt/format.h>

#include "finding/catalogue.hpp"
#include "report/finding_lines.hpp"
#include "report/phrases.hpp"
#include "text/pattern.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::uint64_t max_example_count = 5;

/// Whether `text` names the schema, one of its tables or keys, or a command-line option, or
/// introduces a line to paste.
bool refers_to_configuration(std::string_view text) {
    static const Pattern configuration(
        R"((?i)\bschema|\[(file|output|defaults)\]|\bdeclare|\b[a-z]+_[a-z_]+\b|[a-z] = |\s--[a-z]|:$)");
    return configuration.occurs_in(text);
}

/// The sentences of `text` that are about the file alone, on one line.
std::string select_file_sentences(std::string_view text) {
    std::string selected;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const bool is_line_to_paste = line.starts_with("  ");
        const std::size_t period = is_line_to_paste ? std::string_view::npos : line.find(". ");
        const std::string_view sentence = period < line.size() ? line.substr(0, period + 1) : line;
        if (!is_line_to_paste && !refers_to_configuration(sentence)) {
            selected.append(selected.empty() ? "" : " ").append(sentence);
        }
        text.remove_prefix(std::min(text.size(), sentence.size() + 1));
    }
    return selected;
}

RequestedChange make_requested_change(const Result& result, const FindingGroup& cause) {
    const CodeEntry& entry = get_entry(cause.code);
    RequestedChange change{
        .headline = cause.message.contains("schema")
                        ? format_count(cause.count, "problem") + " with the file's layout"
                        : format_headline(cause),
        .advice = std::string(entry.sender_advice)};
    // A hint about a column's cells says what they have in common, or what was probably meant.
    if (const std::string hint = select_file_sentences(cause.hint);
        cause.column && !hint.empty() && !cause.hint.starts_with(entry.remedy)) {
        change.advice += " " + hint;
    }
    std::uint64_t shown_count = 0;
    read_listed_findings(result, cause, [&](Finding finding) {
        // A fatal error's detail may name a setting. Others quote only the file and its columns.
        const std::string detail = result.lines.total == 0 || finding.detail.contains("schema") ||
                                           finding.detail.contains("[file]")
                                       ? select_file_sentences(finding.detail)
                                       : std::string(finding.detail);
        finding.detail = detail;
        if (const std::string text = format_finding(finding); !text.empty()) {
            change.examples.push_back(truncate_text(text, 300));
        }
        return ++shown_count < max_example_count;
    });
    if (shown_count > 0 && shown_count < cause.count) {
        change.examples.push_back(
            fmt::format("and {} more", format_integer(cause.count - shown_count)));
    }
    return change;
}

} // namespace

std::vector<RequestedChange> make_requested_changes(const Result& result) {
    std::vector<RequestedChange> changes;
    for (const FindingGroup& cause : result.causes) {
        if (cause.severity == Severity::error) {
            changes.push_back(make_requested_change(result, cause));
        }
    }
    return changes;
}

} // namespace rowcall

#include "report/explanation.hpp"

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "text/wrap.hpp"

namespace rowcall {
namespace {

/// Calls `show(caption, lines)` for each file of the example.
template <class Show>
void show_example(const Example& example, Show show) {
    const auto lines = [](std::string_view text) {
        std::string result = text.empty() ? "(nothing)\n" : "";
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find('\n'));
            result.append(" ").append(escape_for_display(line)) += '\n';
            text.remove_prefix(std::min(text.size(), line.size() + 1));
        }
        return result;
    };
    show("Schema", lines(example.schema));
    if (!example.other.empty()) {
        show(example.schema.contains("variance") ? "Baseline" : "other.csv", lines(example.other));
    }
    show(example.data.starts_with('[') ? "Workbook, sheet by sheet" : "File", lines(example.data));
}

} // namespace

std::string format_explanation(const CodeEntry& entry) {
    std::string text = fmt::format("{}\n{}\nExample\n", entry.name, wrap_text(entry.meaning, "  "));
    show_example(entry.example, [&](std::string_view caption, const std::string& lines) {
        text += fmt::format("  {}:\n{}", caption, wrap_text(lines, "   "));
    });
    return fmt::format("{}\nFix\n{}", text, wrap_text(entry.remedy, "  "));
}

std::string explain_finding(std::string_view code) {
    std::vector<std::string> names;
    for (const CodeEntry& entry : get_catalogue()) {
        if (equal_ignoring_ascii_case(entry.name, code)) {
            return format_explanation(entry);
        }
        names.emplace_back(entry.name);
    }
    const auto closest = find_closest_match(code, names);
    throw Error(fmt::format(
        "there is no finding {}. {}", quote_text(code),
        closest ? fmt::format("Did you mean {}?", *closest) : "`rowcall explain` lists them all."));
}

std::string format_code_list() {
    std::string text;
    for (const CodeEntry& entry : get_catalogue()) {
        const std::string_view first_sentence =
            entry.meaning.substr(0, std::min(entry.meaning.find(". "), entry.meaning.size()) + 1);
        text += fmt::format("{:19}{}", entry.name,
                            wrap_text(first_sentence, std::string(19, ' ')).substr(19));
    }
    return text + "\nFor an example and the fix: rowcall explain CODE\n";
}

std::string format_findings_page() {
    std::string text =
        "# Findings\n\nEvery code that a report can show. `rowcall explain CODE` prints the same.\n"
        "`./dev docs` writes this page from `src/finding/catalogue.cpp`.\n";
    for (const CodeEntry& entry : get_catalogue()) {
        text += fmt::format("\n## {}\n\n{}\n```\n", entry.name, wrap_text(entry.meaning, ""));
        show_example(entry.example, [&](std::string_view caption, const std::string& lines) {
            text += fmt::format("{}:\n{}", caption, wrap_text(lines, " "));
        });
        text += fmt::format("```\n\n{}", wrap_text(entry.remedy, ""));
    }
    return text;
}

} // namespace rowcall

// Hints that offer a `skip` pattern. A pattern matches whole cells or whole lines, never a prefix,
// so that pasting it cannot hide a row.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "finding/catalogue.hpp"
#include "hints/hints.hpp"
#include "schema/toml_lines.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// With more patterns than this, the export itself needs to change.
constexpr std::size_t max_pattern_count = 8;

std::string get_delimiter_pattern(const Hint& hint) {
    const char delimiter = hint.sources().result.layout.delimiter.value_or(',');
    return delimiter == '\t' ? "\\t" : Pattern::literal({&delimiter, 1});
}

/// Matches `text` with any other digits in the place of each of its runs of `number_bytes`.
std::string generalize_numbers(std::string_view text, std::string_view number_bytes,
                               std::string_view replacement) {
    std::string pattern;
    while (!text.empty()) {
        const std::size_t start = std::min(text.find_first_of("0123456789"), text.size());
        pattern += Pattern::literal(text.substr(0, start));
        pattern += start < text.size() ? replacement : "";
        text.remove_prefix(std::min(text.find_first_not_of(number_bytes, start), text.size()));
    }
    return pattern;
}

/// Matches a line in which the cell after `prefix` is exactly `text`.
std::string make_cell_pattern(const Hint& hint, std::string_view prefix, std::string_view text) {
    return fmt::format(R"({}[ "]*{}[ "]*({}|$))", prefix, Pattern::literal(text),
                       get_delimiter_pattern(hint));
}

void add_pattern(std::vector<std::string>& patterns, std::string pattern) {
    if (!std::ranges::contains(patterns, pattern)) {
        patterns.push_back(std::move(pattern));
    }
}

/// Adds `advice` and the schema's `skip` key with `patterns` added, unless they are too many.
void offer_skip(Hint& hint, std::string_view advice, std::span<const std::string> patterns) {
    if (patterns.empty() || patterns.size() > max_pattern_count ||
        !std::ranges::all_of(patterns, is_valid_utf8)) {
        return;
    }
    auto all = hint.schema().file.skip | std::views::transform(&Pattern::source) |
               std::ranges::to<std::vector<std::string>>();
    all.append_range(patterns);
    hint.add_line(advice);
    hint.add_schema_line(format_toml_list("skip", all));
}

} // namespace

void hint_section_headings(Hint& hint) {
    const std::vector<std::string>& headings = hint.get_row_samples().headings;
    std::vector<std::string> patterns;
    for (const std::string& heading : headings) {
        add_pattern(patterns, fmt::format(R"(^[ "]*{}[ "{}]*$)",
                                          generalize_numbers(heading, "0123456789", R"(\d+)"),
                                          get_delimiter_pattern(hint)));
    }
    if (headings.empty() || patterns.size() > max_pattern_count) {
        return;
    }
    if (headings.size() < hint.cause().count && hint.is_empty()) {
        hint.add_line(get_entry(hint.cause().code).remedy);
    }
    offer_skip(hint,
               fmt::format("If {} is a section heading, and not a row, put this under [file]:",
                           quote_text(headings.front())),
               patterns);
}

void hint_row_of_units(Hint& hint) {
    const Result& result = hint.sources().result;
    result.store->read({&hint.cause(), 1}, [&](const Finding& first) {
        constexpr std::size_t max_unit_size = 30;
        const std::string_view text = trim(first.value.value_or(""));
        const bool is_under_header =
            first.row == result.layout.header_row + 1 && hint.cause().count < result.rows.in_file;
        const bool has_money = hint.cause().impact && !hint.cause().impact->is_zero();
        const bool is_type_error = hint.cause().code == FindingCode::bad_date ||
                                   hint.cause().code == FindingCode::bad_number ||
                                   hint.cause().code == FindingCode::bad_boolean;
        const auto lines = hint.sources().facts.rows->get_data_lines();
        if (is_under_header && !has_money && is_type_error && text.size() <= max_unit_size &&
            !lines.empty() && std::ranges::none_of(lines.front(), is_digit)) {
            const std::string prefix = first.field == 0 ? "^"
                                                        : fmt::format("^([^{0}\\d]*{0}){{{1}}}",
                                                                      get_delimiter_pattern(hint),
                                                                      first.field.value_or(0));
            const std::string pattern = make_cell_pattern(hint, prefix, text);
            offer_skip(hint,
                       "If the row under the header holds units or notes, and not data, put this "
                       "under [file]:",
                       {&pattern, 1});
        }
        return false;
    });
}

void hint_total_row(Hint& hint) {
    const auto totals = hint.sources().facts.total_rows;
    if (totals.empty() || hint.sources().result.store->summary(hint.cause().id).was_warning) {
        hint.add_line(
            "The last row's amounts equal the sums of the rows above it. If it is a total, delete "
            "it, or declare it with a total rule.");
        return;
    }
    const TotalRowSample& last = totals.back();
    if (last.is_last && !last.label.empty() && !last.summed_columns.empty()) {
        hint.add_line("To have the last row checked against the others, add this rule:");
        hint.add_schema_line("[[rule]]");
        hint.add_schema_line(R"(kind = "total")");
        hint.add_schema_line("label = " + format_toml_string(last.label));
        hint.add_schema_line(format_toml_list("columns", last.summed_columns));
    }
    std::vector<std::string> patterns;
    for (const TotalRowSample& total : totals) {
        if (total.word != TotalWord::none) {
            add_pattern(
                patterns,
                make_cell_pattern(hint, total.label_field == 0 ? "^" : get_delimiter_pattern(hint),
                                  total.label));
        }
    }
    if (hint.is_empty()) {
        hint.add_line("Delete the totals, or export the table without them.");
    }
    offer_skip(hint, "Or leave such rows out with this line under [file]:", patterns);
    const auto is_certain = [](const TotalRowSample& total) {
        return total.has_formula || total.word == TotalWord::subtotal;
    };
    if (totals.size() == 1 && !is_certain(totals.front())) {
        hint.add_line(
            "If it is an ordinary row, total_rows = false under [file] turns this check off.");
    }
}

void hint_repeated_header(Hint& hint) {
    std::vector<std::string> patterns;
    for (const std::string& line : hint.sample()) {
        add_pattern(patterns, fmt::format("^{}$", Pattern::literal(line)));
    }
    if (hint.schema().file.header) {
        hint.add_line("Delete the row, or check the exports one by one.");
        offer_skip(hint, "If every page repeats it, put this under [file]:", patterns);
    } else {
        hint.add_line("The schema says header = false. Delete the row, or remove that key.");
    }
}

// A line that could be a row of the table, or of another table, gets no pattern.
void hint_outside_lines(Hint& hint) {
    constexpr std::uint64_t max_line_count = 5;
    const RowSamples& samples = *hint.sources().facts.rows;
    std::vector<std::string> patterns;
    bool are_all_labelled = hint.cause().count <= max_line_count;
    bool has_line_of_this_sheet = false;
    hint.sources().result.store->read({&hint.cause(), 1}, [&](const Finding& finding) {
        const std::string_view line = finding.value.value_or("");
        has_line_of_this_sheet = finding.row > 0;
        if (finding.row > 0 && are_all_labelled) {
            const std::string_view label = line.substr(0, line.find_first_of("0123456789"));
            const Pattern pattern(
                fmt::format("^{}$", generalize_numbers(escape_invalid_bytes(line.substr(0, 500)),
                                                       "0123456789.,'/-", R"(-?[\d.,'/-]+)")));
            are_all_labelled = samples.is_foreign_line(finding.row) && trim(label).size() > 4 &&
                               pattern.occurs_in(line) &&
                               std::ranges::none_of(
                                   samples.get_data_lines(),
                                   [&](const std::string& row) { return pattern.occurs_in(row); });
            add_pattern(patterns, pattern.source());
        }
        return finding.row == 0 || are_all_labelled;
    });
    if (!has_line_of_this_sheet) {
        hint.add_line("Move the rows into the table, or check each sheet on its own with --sheet.");
        return;
    }
    hint.add_line(get_entry(hint.cause().code).remedy);
    if (are_all_labelled) {
        offer_skip(hint,
                   "If it only states a figure, such as a balance, this is the pattern:", patterns);
    }
}

} // namespace rowcall

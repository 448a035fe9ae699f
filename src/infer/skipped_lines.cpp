#include "infer/skipped_lines.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "infer/line_patterns.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_skip_pattern_count = 1000;
constexpr std::size_t max_skipped_line_size = 4000;

bool matches_any_row(const DraftModel& model, const Pattern& pattern) {
    return std::ranges::any_of(model.files, [&](const SampleFile& file) {
        return std::ranges::any_of(file.lines, [&](const SampleLine& line) {
            // Beyond the sample, sums are unknown, so subtotals there count as stray rows.
            const bool is_row = line.role == LineRole::data ||
                                (line.role == LineRole::stray && line.ordinal < sample_line_count);
            return is_row && pattern.occurs_in(line.raw_text);
        });
    });
}

bool is_skipped(std::span<const Pattern> patterns, const SampleLine& line) {
    return std::ranges::any_of(
        patterns, [&](const Pattern& pattern) { return pattern.occurs_in(line.raw_text); });
}

/// Adds the first of `sources` that matches `line` and no row.
bool add_skip_pattern(DraftModel& model, const SampleLine& line,
                      std::span<const std::string> sources) {
    if (model.skip_patterns.size() >= max_skip_pattern_count ||
        line.raw_text.size() > max_skipped_line_size) {
        return false;
    }
    for (const std::string& source : sources) {
        if (Pattern pattern(source);
            pattern.occurs_in(line.raw_text) && !matches_any_row(model, pattern)) {
            model.skip_patterns.push_back(std::move(pattern));
            return true;
        }
    }
    return false;
}

bool has_date_and_amount(const SampleLine& line) {
    return std::ranges::contains(line.classes, CellClass::date) &&
           std::ranges::contains(line.classes, CellClass::amount);
}

/// Whether `line`, one of `lines` and outside the table, looks like a transaction: it has the
/// table's layout, or it is one of a run of dated amounts.
bool may_be_transaction(const SampleFile& file, std::span<const SampleLine> lines,
                        const SampleLine& line) {
    constexpr std::ptrdiff_t min_run_length = 3;
    const auto is_caption = [](std::string_view text) {
        return text.ends_with(':') || is_balance_label(text) || is_total_label(text) ||
               has_term(text, Term::row_count);
    };
    const bool has_table_values = file.layout.has_class(CellClass::date)
                                      ? has_date_and_amount(line)
                                      : std::ranges::contains(line.classes, CellClass::amount);
    if (!has_table_values || line.find_label(is_caption)) {
        return false;
    }
    // Under names of its own, it belongs to another table, unless that is a summary.
    if (&line != lines.data()) {
        const SampleLine& above = *std::prev(&line);
        if (above.number + 1 == line.number && above.classes.size() == line.classes.size() &&
            std::ranges::none_of(above.classes, is_value) &&
            std::ranges::count(above.classes, CellClass::text) >= 3) {
            return above.find_label([](auto text) { return has_term(text, Term::party); }) ||
                   !above.find_label(is_caption);
        }
    }
    const auto& fields = file.layout.fields;
    const bool fits_table = std::ranges::all_of(
        std::views::iota(std::size_t{0}, fields.size()), [&](std::size_t field) {
            return !fields[field].is_anchor || (is_value(line.get_class(field)) &&
                                                (line.get_class(field) == CellClass::date) ==
                                                    (fields[field].cell_class == CellClass::date));
        });
    return fits_table || std::ranges::count_if(lines, [&](const SampleLine& other) {
                             return !other.is_row() &&
                                    other.classes.size() == line.classes.size() &&
                                    has_date_and_amount(other);
                         }) >= min_run_length;
}

std::string_view describe_role(LineRole role) {
    switch (role) {
    case LineRole::heading: return "section heading";
    case LineRole::continuation: return "continuation line";
    case LineRole::balance: return "balance line";
    case LineRole::subtotal: return "subtotal line";
    case LineRole::total: return "total line";
    default: return "other line";
    }
}

void add_skip_notes(DraftModel& model, const SampleFile& file,
                    std::span<const SampleLine* const> total_rows) {
    for (const LineRole role : {LineRole::heading, LineRole::continuation, LineRole::balance,
                                LineRole::subtotal, LineRole::total, LineRole::note}) {
        const auto has_role = [&](const SampleLine& line) {
            return line.role == role && !std::ranges::contains(total_rows, &line);
        };
        if (const auto first = std::ranges::find_if(file.lines, has_role);
            first != file.lines.end()) {
            const auto count =
                static_cast<std::uint64_t>(std::ranges::count_if(file.lines, has_role));
            model.notes.push_back(fmt::format("{}: skip leaves out {}{} row {}, {}.", file.name,
                                              format_count(count, describe_role(role)),
                                              count > 1 ? ", such as" : ":", first->number,
                                              quote_text(first->raw_text)));
        }
    }
    const auto is_possible_balance = [](const SampleLine& line) {
        return line.role == LineRole::data && line.find_label([](std::string_view text) {
            return (has_term(text, Term::opening_balance) ||
                    has_term(text, Term::closing_balance)) &&
                   is_balance_label(text) && split_words(text).size() <= 3;
        });
    };
    for (const auto& lines :
         {std::span(file.lines).first(std::min<std::size_t>(1, file.lines.size())),
          std::span(file.lines).last(file.lines.size() > 1 ? 1 : 0)}) {
        for (const SampleLine& line : lines | std::views::filter(is_possible_balance)) {
            model.notes.push_back(fmt::format(
                "{}: row {} counts as a transaction: {}. If it is a balance, add it to skip.",
                file.name, line.number, quote_text(line.raw_text)));
        }
    }
}

} // namespace

bool declare_title_line(DraftModel& model, const SampleFile& file, const SampleLine& line) {
    if (may_be_transaction(file, file.title_lines, line) || is_skipped(model.skip_patterns, line) ||
        !add_skip_pattern(model, line, LinePatternBuilder(file.layout).make_line_patterns(line))) {
        return false;
    }
    const std::string note =
        std::ranges::any_of(line.classes, is_numeric)
            ? fmt::format("{}: skip declares that row {} is a title and not data: {}.", file.name,
                          line.number, quote_text(line.raw_text))
            : fmt::format("{}: skip declares title lines that would otherwise be taken for data.",
                          file.name);
    if (!std::ranges::contains(model.notes, note)) {
        model.notes.push_back(note);
    }
    return true;
}

void declare_skipped_lines(DraftModel& model, std::span<const SampleLine* const> total_rows) {
    constexpr std::size_t max_listed_heading_count = 6;
    for (SampleFile& file : model.files) {
        const LinePatternBuilder builder(file.layout);
        for (const SampleLine& line : file.title_lines) {
            if (has_date_and_amount(line)) {
                declare_title_line(model, file, line);
            }
        }
        std::set<std::string_view> headings;
        std::vector<SampleLine*> transactions;
        for (SampleLine& line : file.lines) {
            if (line.role == LineRole::heading) {
                headings.insert(line.raw_text);
            } else if (line.role == LineRole::note && may_be_transaction(file, file.lines, line)) {
                transactions.push_back(&line);
            }
        }
        for (SampleLine* line : transactions) {
            line->role = LineRole::stray;
        }
        const std::vector<Pattern>& patterns = model.skip_patterns;
        // Sections with subtotals are those of a report, and differ from file to file.
        const bool has_variable_headings =
            headings.size() > max_listed_heading_count ||
            std::ranges::contains(file.lines, LineRole::subtotal, &SampleLine::role);
        for (SampleLine& line : file.lines) {
            if (line.role == LineRole::stray && is_skipped(patterns, line)) {
                line.role = LineRole::subtotal;
            }
            if (line.is_row() || std::ranges::contains(total_rows, &line) ||
                is_skipped(patterns, line)) {
                continue;
            }
            std::vector<std::string> sources = builder.make_line_patterns(line);
            if (line.role == LineRole::heading && has_variable_headings) {
                sources.insert(sources.begin(), builder.make_heading_pattern());
            } else if (line.role == LineRole::continuation) {
                sources = {builder.make_continuation_pattern(
                    line.find_label([](auto) { return true; }).value_or(0))};
            }
            // A pattern must not take the total row from its rule.
            std::erase_if(sources, [&](const std::string& source) {
                return std::ranges::any_of(total_rows,
                                           [pattern = Pattern(source)](const SampleLine* row) {
                                               return pattern.occurs_in(row->raw_text);
                                           });
            });
            if (!add_skip_pattern(model, line, sources)) {
                line.role = LineRole::stray;
            }
        }
        add_skip_notes(model, file, total_rows);
    }
}

} // namespace rowcall

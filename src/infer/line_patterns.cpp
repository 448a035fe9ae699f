#include "infer/line_patterns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "infer/vocabulary.hpp"
#include "text/pattern.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"
#include "value/month_names.hpp"

namespace rowcall {
namespace {

/// `text` as a pattern in which numbers and month names may change.
std::string generalize_text(std::string_view text) {
    std::string pattern;
    while (!text.empty()) {
        const auto take_run = [&](auto predicate) {
            return text.substr(0, static_cast<std::size_t>(
                                      std::ranges::find_if_not(text, predicate) - text.begin()));
        };
        const std::string_view digits = take_run(is_digit);
        const std::string_view word = take_run([](char c) {
            return (to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z') ||
                   static_cast<signed char>(c) < 0;
        });
        const std::string_view spaces = take_run([](char c) { return c >= 0 && c <= ' '; });
        const std::string_view token = std::max({digits, word, spaces, text.substr(0, 1)},
                                                [](auto a, auto b) { return a.size() < b.size(); });
        if (!digits.empty()) {
            pattern += R"(\d+)";
        } else if (!word.empty()) {
            pattern += !is_valid_utf8(word) ? R"(\C+)"
                       : find_month(word)   ? R"(\pL+)"
                                            : std::string(word);
        } else {
            pattern += !spaces.empty() && spaces != " " ? R"(\s+)" : Pattern::literal(token);
        }
        text.remove_prefix(token.size());
    }
    return pattern;
}

/// The start of `text` that stays the same from file to file: up to its first number or colon.
std::string_view find_stable_prefix(std::string_view text) {
    constexpr std::size_t min_size = 3;
    constexpr std::size_t max_size = 40;
    std::size_t size = std::min(text.find_first_of("0123456789\"\r\n"), text.size());
    size = std::min(size, text.find(':') == std::string_view::npos ? size : text.find(':') + 1);
    size = size < min_size ? std::min(text.find('"'), text.size()) : size;
    if (size > max_size) {
        size = std::min(size, text.find(' ', max_size / 2));
    }
    text = text.substr(0, size);
    while (text.size() > min_size && std::string_view(" -+($").contains(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// A label's pattern. The name beside a total word varies from section to section.
std::string make_label_pattern(std::string_view text, LineRole role) {
    if (role == LineRole::subtotal && text.contains(' ')) {
        const std::string_view first_word = text.substr(0, text.find(' '));
        const std::string_view last_word = text.substr(text.rfind(' ') + 1);
        if (is_total_label(first_word)) {
            return generalize_text(first_word) + " .*?";
        }
        if (is_total_label(last_word)) {
            return ".* " + generalize_text(last_word);
        }
    }
    const std::string_view prefix = find_stable_prefix(text);
    return generalize_text(prefix) + (prefix.size() == text.size() ? ""
                                      : text.contains('\n')        ? "(?s:.*?)"
                                                                   : ".*?");
}

bool has_quotes(const SampleLine& line) {
    return line.raw_text.contains('"');
}

} // namespace

LinePatternBuilder::LinePatternBuilder(const TableLayout& layout)
    : value_field_(layout.fields[layout.find_first_field()].is_anchor
                       ? std::optional(layout.find_first_field())
                       : std::nullopt) {
    const std::string delimiter(1, layout.delimiter.value_or(','));
    delimiter_ = delimiter == "\t" ? R"(\t)" : Pattern::literal(delimiter);
    class_delimiter_ = delimiter == "|" ? delimiter : delimiter == "-" ? R"(\-)" : delimiter_;
}

std::string LinePatternBuilder::make_cell_start(const SampleLine& line, std::size_t field) const {
    const bool is_padded = !line.texts[field].starts_with(line.get_text(field));
    return std::string(has_quotes(line) ? "\"?" : "") + (is_padded ? R"(\s*)" : "");
}

std::string LinePatternBuilder::make_cell_pattern(const SampleLine& line, std::size_t field) const {
    const std::string_view text = line.get_text(field);
    if (text.empty()) {
        return line.texts[field].empty() ? (has_quotes(line) ? "\"*" : "") : R"([\s"]*?)";
    }
    if (line.classes[field] != CellClass::text) {
        return delimiter_ == "," ? R"((?:"[^"]*"|[^,]+))" : fmt::format("[^{}]+", class_delimiter_);
    }
    const bool is_padded = !line.texts[field].ends_with(text);
    return make_cell_start(line, field) + make_label_pattern(text, line.role) +
           (is_padded ? R"(\s*?)" : "") + (has_quotes(line) ? "\"?" : "");
}

std::string LinePatternBuilder::make_cells_pattern(const SampleLine& line, std::size_t begin,
                                                   std::size_t end) const {
    std::string pattern;
    for (std::size_t field = begin; field < end;) {
        const std::string cell = make_cell_pattern(line, field) + delimiter_;
        std::size_t count = 1;
        while (field + count < end && make_cell_pattern(line, field + count) + delimiter_ == cell) {
            ++count;
        }
        const bool is_repeated = count > 3 || (count > 1 && cell.size() > 3);
        pattern += !is_repeated ? cell
                   : cell == delimiter_
                       ? fmt::format("{}{{{}}}", cell, count)
                       : fmt::format("(?:{}){{{}}}", cell, std::min<std::size_t>(count, 1000));
        field += is_repeated ? std::min<std::size_t>(count, 1000) : 1;
    }
    return pattern;
}

std::vector<std::string> LinePatternBuilder::make_line_patterns(const SampleLine& line) const {
    std::vector<std::string> patterns;
    std::size_t end = line.texts.size();
    while (end > 1 && line.get_text(end - 1).empty()) {
        --end;
    }
    const auto balance_label =
        line.role == LineRole::balance ? line.find_label(is_balance_label) : std::nullopt;
    const auto label = balance_label ? balance_label : line.find_label([](auto) { return true; });
    // The label suffices if no row can start like this line. Otherwise the blank cells must match.
    if (label && line.role != LineRole::heading) {
        const std::string_view text = line.get_text(*label);
        const bool is_distinct =
            (value_field_ && *label <= *value_field_) || line.role == LineRole::title ||
            (balance_label &&
             (has_term(text, Term::opening_balance) || has_term(text, Term::closing_balance)));
        std::string pattern = make_label_pattern(text, line.role);
        for (const std::string_view wildcard : {"(?s:.*?)", ".*?"}) {
            pattern.resize(pattern.size() - (pattern.ends_with(wildcard) ? wildcard.size() : 0));
        }
        if (is_distinct && !pattern.empty()) {
            patterns.push_back("^" + make_cells_pattern(line, 0, *label) +
                               make_cell_start(line, *label) + pattern);
        }
    }
    patterns.push_back(fmt::format(R"(^{}{}[\s"{}]*$)", make_cells_pattern(line, 0, end - 1),
                                   make_cell_pattern(line, end - 1), class_delimiter_));
    patterns.push_back("^" + generalize_text(line.raw_text) + "$");
    return patterns;
}

std::string LinePatternBuilder::make_heading_pattern() const {
    return fmt::format(R"(^[^,;\t|]*\pL{{2}}[^,;\t|]*[\s"{0}]*$)", class_delimiter_);
}

std::string LinePatternBuilder::make_continuation_pattern(std::size_t field) const {
    return fmt::format(R"(^(?:[ "]*{0}){{{1}}}(?:"[^"]*\pL[^"]*"|[^"{2}]*\pL[^"{2}]*)[\s"{2}]*$)",
                       delimiter_, std::min<std::size_t>(field, 1000), class_delimiter_);
}

std::string LinePatternBuilder::make_number_pattern(const NumberFormat& format) const {
    if (format.scale == 0 && format.negative == Negatives{}) { // a count
        return R"(\d+)";
    }
    const std::string grouping =
        format.grouping == " " ? R"(\pZ)" : Pattern::literal(format.grouping);
    std::string symbols;
    for (const std::string& symbol : format.symbols) {
        symbols += (symbols.empty() ? "" : "|") + Pattern::literal(symbol);
    }
    // Every sign is captured, declared or not, so that a figure cannot lose its own.
    const std::string signs = "[-+(\u2212]?";
    std::string pattern = signs;
    pattern += symbols.empty() ? "" : fmt::format(R"((?:(?:{})\pZ?{})?)", symbols, signs);
    pattern += R"(\d+)";
    pattern += grouping.empty() ? ""
                                : fmt::format(R"((?:{}\d{{{}}})*)", grouping,
                                              format.indian_groups ? "2,3" : "3");
    pattern += fmt::format(R"((?:{}\d+)?)", Pattern::literal(format.decimal));
    pattern += symbols.empty() ? "" : fmt::format(R"((?:\pZ?(?:{}))?)", symbols);
    pattern += R"((?:[-)]| ?[DC][Rr]\b)?)";
    return pattern;
}

std::vector<LineFigure> LinePatternBuilder::find_figures(const SampleLine& line,
                                                         const SampleLine* line_above,
                                                         const NumberFormat& format) const {
    // A workbook's number is not in the column's format.
    static const NumberFormat stored_format;
    std::vector<LineFigure> figures;
    std::optional<std::size_t> label_field;
    for (std::size_t field = 0; field < line.texts.size(); ++field) {
        const std::string_view text = line.get_text(field);
        const NumberFormat& cell_format =
            line.kinds[field] == CellKind::number ? stored_format : format;
        const bool is_text = line.classes[field] == CellClass::text;
        // In a text cell, the figure is the last number.
        const std::string number_pattern = make_number_pattern(cell_format);
        const bool has_number = (is_text || is_numeric(line.classes[field])) &&
                                std::ranges::any_of(text, is_digit) && is_valid_utf8(text);
        const auto number_text =
            has_number ? Pattern(fmt::format(R"((?:^|[^\d.,/-])({})[^\d.,/]*\.?$)", number_pattern))
                             .capture(text)
                       : std::nullopt;
        if (const auto value =
                number_text ? parse_number(*number_text, cell_format) : std::nullopt) {
            const std::string_view before =
                text.substr(0, static_cast<std::size_t>(number_text->data() - text.data()));
            const std::string_view after = text.substr(before.size() + number_text->size());
            LineFigure figure{&line, field, *value};
            if (is_text && count_characters(before) >= 3) {
                figure.label = before;
                figure.pattern = generalize_text(before);
            } else if (label_field) {
                figure.label = line.get_text(*label_field);
                std::size_t end = field; // the blank cells before the figure may vary
                while (line.get_text(end - 1).empty()) {
                    --end;
                }
                figure.pattern = fmt::format(R"({}{}[\s"{}]*{})", *label_field == 0 ? "^" : "",
                                             make_cells_pattern(line, *label_field, end),
                                             class_delimiter_, generalize_text(before));
            } else {
                figure.label = is_text                 ? text
                               : line_above != nullptr ? line_above->get_text(field)
                                                       : "";
                figure.pattern = fmt::format(R"(^{}[\s"]*{})", make_cells_pattern(line, 0, field),
                                             generalize_text(before));
            }
            figure.pattern += "(" + number_pattern + ")" +
                              (is_text && before.size() < 3 ? generalize_text(after) : "");
            const bool loses_sign =
                !is_text && before.find_first_of("-(") != std::string_view::npos;
            if (!loses_sign && Pattern(figure.pattern).capture(line.raw_text) == number_text) {
                figures.push_back(std::move(figure));
            }
        }
        // A currency code between a label and its figure is not a label.
        label_field = is_text && (!label_field || count_characters(text) > 3) ? field : label_field;
    }
    return figures;
}

std::optional<TitleDate> LinePatternBuilder::find_date(const SampleLine& line) const {
    static const Pattern date_text(
        R"((\d{1,4}[-./]\d{1,2}[-./]\d{2,4}|\d{1,2} \pL{3,9} \d{4}|\pL{3,9} \d{1,2}, \d{4}))");
    const std::string_view raw_text = line.raw_text;
    const auto text = date_text.capture(raw_text);
    if (!text) {
        return std::nullopt;
    }
    const std::string_view before =
        raw_text.substr(0, static_cast<std::size_t>(text->data() - raw_text.data()));
    std::vector<TitleDate> readings;
    for (const DatePattern& pattern : infer_date_patterns(*text)) {
        const std::string source =
            pattern.month_name.size() > 4 || pattern.month == 6 || pattern.month == 7
                ? std::string(pattern.date)
                      .insert(pattern.date.find("mmm"), pattern.month_name.size() > 3 ? "m" : "")
                : pattern.date;
        const auto parsed =
            pattern.date.contains("yyyy") ? DateFormat(source).parse(*text) : std::nullopt;
        if (parsed) {
            readings.push_back(
                {fmt::format("^{}({})", generalize_text(before), generalize_text(*text)), source,
                 parsed->day});
        }
    }
    return readings.size() == 1 ? std::optional(readings.front()) : std::nullopt;
}

} // namespace rowcall

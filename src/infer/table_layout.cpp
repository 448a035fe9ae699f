// Scores each pair of delimiter (or sheet) and header row by the typed cells below it.
#include "infer/table_layout.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

struct ClassifiedLine {
    const Preview::Line* source;
    std::vector<CellClass> classes;
    std::size_t filled_count = 0;
    std::size_t used_width = 0; ///< one past the last cell that is not empty

    explicit ClassifiedLine(const Preview::Line& line)
        : source(&line), classes(classify_cells(line.texts)) {
        for (std::size_t field = 0; field < classes.size(); ++field) {
            filled_count += classes[field] != CellClass::blank ? 1 : 0;
            used_width = trim(line.texts[field]).empty() ? used_width : field + 1;
        }
    }

    CellClass get_class(std::size_t field) const {
        return field < classes.size() ? classes[field] : CellClass::blank;
    }
    bool has(CellClass cell_class) const { return std::ranges::contains(classes, cell_class); }
    bool has_value() const { return std::ranges::any_of(classes, is_value); }
    bool has_date_and_amount() const { return has(CellClass::date) && has(CellClass::amount); }
};
using ClassifiedLines = std::span<const ClassifiedLine>;
using LinePointers = std::vector<const ClassifiedLine*>;

bool matches_class(CellClass cell, CellClass field) {
    return cell != CellClass::blank && (cell == field || (is_numeric(cell) && is_numeric(field)));
}

template <class Measure>
std::size_t find_median(const LinePointers& lines, Measure measure) {
    auto values = lines | std::views::transform(measure) | std::ranges::to<std::vector>();
    std::ranges::sort(values);
    return values.empty() ? 0 : static_cast<std::size_t>(values[values.size() / 2]);
}

/// The lines of `body` that decide the fields' classes: those with a date and a number if many have
/// both, or else those with more than one cell.
LinePointers select_typical_lines(ClassifiedLines body) {
    LinePointers dated;
    LinePointers wide;
    LinePointers all;
    for (const ClassifiedLine& line : body) {
        all.push_back(&line);
        if (line.filled_count > 1) {
            wide.push_back(&line);
        }
        if (line.has(CellClass::date) && std::ranges::any_of(line.classes, is_numeric)) {
            dated.push_back(&line);
        }
    }
    if (!dated.empty() && 3 * dated.size() >= wide.size()) {
        return dated;
    }
    return !wide.empty() && 3 * wide.size() >= all.size() ? wide : all;
}

/// The most common field count; of equally common ones, the nearest to `header_width`.
std::size_t find_usual_width(const LinePointers& lines, std::size_t header_width) {
    std::map<std::size_t, std::size_t> counts{{header_width, 0}};
    for (const ClassifiedLine* line : lines) {
        ++counts[line->classes.size()];
    }
    return std::ranges::max_element(counts, {},
                                    [&](const auto& entry) {
                                        return std::tuple(entry.second, entry.first == header_width,
                                                          entry.first);
                                    })
        ->first;
}

FieldLayout describe_field(const LinePointers& rows, std::size_t field) {
    constexpr std::size_t min_prose_count = 100;
    std::array<std::size_t, 5> counts{};
    FieldLayout result;
    for (const ClassifiedLine* row : rows) {
        ++counts[std::to_underlying(row->get_class(field))];
        result.has_content |= field < row->used_width && !trim(row->source->texts[field]).empty();
    }
    const auto [blanks, texts, digits, amounts, dates] = counts;
    if (dates > 0 && dates >= std::max(texts, digits + amounts)) {
        result.cell_class = CellClass::date;
    } else if (digits + amounts > 0 && digits + amounts >= texts) {
        result.cell_class = amounts > 0 ? CellClass::amount : CellClass::digits;
    } else if (texts > 0) {
        result.cell_class = CellClass::text;
    }
    result.is_anchor =
        is_value(result.cell_class) && 5 * (digits + amounts + dates) >= 4 * rows.size();
    result.is_prose = texts >= min_prose_count && blanks + texts == rows.size();
    return result;
}

/// Sets the width of the table, and how its rows deviate from the header's.
void describe_width(TableLayout& layout, const ClassifiedLine* header, const LinePointers& rows) {
    const std::size_t header_width = header != nullptr ? header->classes.size() : 0;
    std::size_t width = std::max(find_usual_width(rows, header_width), header_width);
    if (layout.sheet) { // rows end at their last filled cell
        for (const ClassifiedLine* row : rows) {
            width = std::max(width, row->used_width);
        }
    } else if (!rows.empty()) {
        const auto ends_in_delimiter = [&](std::size_t field_count) {
            return static_cast<std::size_t>(std::ranges::count_if(rows, [&](const auto* row) {
                return row->classes.size() == field_count && row->used_width < field_count;
            }));
        };
        const bool is_last_field_empty =
            std::ranges::all_of(rows, [&](const auto* row) { return row->used_width < width; });
        if (header == nullptr ? is_last_field_empty
                              : width <= header_width + 1 &&
                                    4 * ends_in_delimiter(header_width + 1) > rows.size()) {
            layout.has_trailing_delimiter = true;
            width = header == nullptr ? width - 1 : header_width;
        }
    }
    for (std::size_t field = 0; field < std::max<std::size_t>(width, 1); ++field) {
        layout.fields.push_back(describe_field(rows, field));
        if (field < header_width) {
            FieldLayout& added = layout.fields.back();
            added.header = trim(header->source->texts[field]);
            if (added.cell_class == CellClass::digits && has_money_name(added.header)) {
                added.cell_class = CellClass::amount;
            }
        }
    }
}

/// Whether the writer omits empty last fields. A row that lacks an anchor was cut instead, and so
/// may a single short row have been.
bool detect_short_rows(const TableLayout& layout, const LinePointers& rows) {
    std::size_t required_width = 0;
    std::size_t full_width = layout.header_row == 0 ? layout.fields.size() : 0;
    for (std::size_t field = 0; field < layout.fields.size(); ++field) {
        const FieldLayout& info = layout.fields[field];
        required_width = info.is_anchor ? field + 1 : required_width;
        full_width = std::max(full_width, info.header.empty() && !info.has_content ? 0 : field + 1);
    }
    full_width += layout.has_trailing_delimiter ? 1 : 0;
    const auto short_count =
        static_cast<std::size_t>(std::ranges::count_if(rows, [&](const auto* row) {
            return row->classes.size() < full_width && row->classes.size() >= required_width;
        }));
    return !layout.sheet && short_count > 0 &&
           (short_count == rows.size() || (short_count >= 2 && 10 * short_count >= rows.size()));
}

/// Whether `line` has the table's dates and numbers where a header has words. Years may head
/// amounts.
bool is_data_row(const ClassifiedLine& line, const TableLayout& layout) {
    for (std::size_t field = 0; field < line.classes.size(); ++field) {
        const std::string& header = layout.fields[field].header;
        const bool is_year =
            header.size() == 4 && (header.starts_with("20") || header.starts_with("19"));
        const bool heads_numbers = is_numeric(layout.fields[field].cell_class);
        const CellClass cell = line.classes[field];
        if (is_value(cell) && (field == 0 || (heads_numbers ? is_numeric(cell) && !is_year
                                                            : cell != CellClass::digits))) {
            return true;
        }
    }
    return false;
}

double score_row(const ClassifiedLine& row, const TableLayout& layout) {
    constexpr std::array weights = {0.0, 0.05, 1.0, 3.0, 4.0}; // by CellClass
    constexpr double unnamed_weight = 0.3;
    const std::size_t width = layout.fields.size();
    const bool is_too_short = row.classes.size() < width && !layout.sheet &&
                              !layout.has_short_rows && !layout.fields.back().header.empty();
    double score = 0;
    for (std::size_t field = 0; field < std::min(width, row.classes.size()); ++field) {
        const FieldLayout& info = layout.fields[field];
        if (matches_class(row.classes[field], info.cell_class)) {
            score += weights[std::to_underlying(info.cell_class)] *
                     (layout.header_row != 0 && info.header.empty() ? unnamed_weight : 1);
        }
    }
    return row.used_width > width || is_too_short ? score / 4 : score;
}

/// Rewards a header for its names, and more where they describe their fields.
double score_header(const TableLayout& layout) {
    double score = 0;
    for (const FieldLayout& field : layout.fields) {
        const bool is_described =
            (field.cell_class == CellClass::date && has_term(field.header, Term::date)) ||
            (field.cell_class == CellClass::amount && has_money_name(field.header));
        score += field.header.empty()         ? 0
                 : is_described               ? 3
                 : is_value(field.cell_class) ? 1
                                              : 0.06;
    }
    return score;
}

/// Whether `lines[index]` is a line of names that heads rows with values.
bool starts_table(ClassifiedLines lines, std::size_t index) {
    const ClassifiedLine& line = lines[index];
    return index + 1 < lines.size() && !line.has_value() && line.filled_count >= 2 &&
           lines[index + 1].has_value() && line.filled_count + 1 >= lines[index + 1].filled_count;
}

/// The end of the table whose first row is `lines[first]`: where, after a blank line, another
/// header follows.
std::size_t find_table_end(ClassifiedLines lines, std::size_t first) {
    for (std::size_t index = first + 1; index < lines.size(); ++index) {
        const bool follows_blank_line =
            lines[index].source->number > lines[index - 1].source->number + 1;
        if (follows_blank_line && starts_table(lines, index) &&
            (first == 0 || lines[index].source->texts != lines[first - 1].source->texts)) {
            return index;
        }
    }
    return lines.size();
}

/// The layout whose header is `lines[start]` or, without `has_header`, whose first row is.
std::optional<TableLayout> evaluate_layout(const Preview& preview, ClassifiedLines lines,
                                           std::size_t start, bool has_header, bool is_forced) {
    constexpr double ledger_factor = 4;
    constexpr double single_field_factor = 0.02;
    constexpr double stray_row_penalty = 3;
    const std::size_t first = start + (has_header ? 1 : 0);
    const std::size_t end = find_table_end(lines, first);
    const ClassifiedLines body = lines.subspan(first, end - first);
    const LinePointers rows = select_typical_lines(body);
    const std::uint64_t number = lines[start].source->number;
    TableLayout layout{.delimiter = preview.layout.delimiter,
                       .sheet = preview.layout.sheet,
                       .header_row = has_header ? number : 0,
                       .first_row = number + (has_header ? 1 : 0)};
    describe_width(layout, has_header ? &lines[start] : nullptr, rows);
    const bool is_ledger =
        layout.has_class(CellClass::date) &&
        (layout.has_class(CellClass::amount) || layout.has_class(CellClass::digits));
    if (has_header ? !is_forced && is_data_row(lines[start], layout)
                   : start > 0 && (!is_ledger || rows.size() < 2)) {
        return std::nullopt;
    }
    // A header among the first lines rules out a reading without one.
    const auto first_row =
        rows.empty() ? first : static_cast<std::size_t>(rows.front() - lines.data());
    for (std::size_t index = 0;
         !has_header && is_ledger && index < std::min(first_row + 4, lines.size()); ++index) {
        if (starts_table(lines, index) && lines[index].classes.size() + 1 >= layout.fields.size() &&
            !std::ranges::any_of(lines[index].source->texts, [](const std::string& text) {
                return text.contains(':') || std::ranges::count_if(text, is_digit) > 4;
            })) {
            layout.score = std::numeric_limits<double>::lowest();
            return layout;
        }
    }
    layout.has_short_rows = detect_short_rows(layout, rows);
    layout.usual_filled_count =
        find_median(rows, [](const auto* row) { return row->filled_count; });
    layout.usual_amount_count = find_median(rows, [&](const auto* row) {
        return std::ranges::count_if(
            std::views::iota(std::size_t{0}, layout.fields.size()), [&](std::size_t field) {
                return layout.fields[field].cell_class == CellClass::amount &&
                       is_numeric(row->get_class(field));
            });
    });

    layout.score = score_header(layout);
    for (const ClassifiedLine& line : body) {
        const double score = score_row(line, layout);
        const bool is_mismatch =
            std::ranges::any_of(layout.fields, &FieldLayout::is_anchor) && !line.has_value();
        layout.score += is_mismatch ? -0.05 : score;
    }
    // Rows that are wider than their header may have been split at a decimal comma.
    if (has_header && !layout.sheet && layout.fields.size() > lines[start].classes.size()) {
        layout.score /= 2;
    }
    // A single dated line above undated ones is a header with a date in it.
    if (is_ledger && (has_header || rows.size() > 1 || body.size() < 3)) {
        layout.score *= ledger_factor;
    } else if (layout.fields.size() == 1 && !is_value(layout.fields.front().cell_class)) {
        // A whole line that contains delimiters was read with the wrong one.
        const bool has_delimiter = !layout.sheet && lines[start].source->texts[0].find_first_of(
                                                        ",;\t|") != std::string::npos;
        layout.score *= has_delimiter ? 0 : single_field_factor;
    }
    for (const ClassifiedLines outside : {lines.first(start), lines.subspan(end)}) {
        layout.score -= stray_row_penalty * static_cast<double>(std::ranges::count_if(
                                                outside, &ClassifiedLine::has_date_and_amount));
    }
    return layout;
}

/// The indexes of the lines that may be the header: the first few, and those that values follow.
std::vector<std::size_t> find_header_candidates(ClassifiedLines lines) {
    constexpr std::size_t leading_count = 8;
    constexpr std::size_t max_count = 48;
    constexpr std::size_t lookahead = 4;
    std::vector<std::size_t> indexes;
    std::size_t widest = 0;
    for (std::size_t index = 0; index < lines.size() && indexes.size() < max_count; ++index) {
        const ClassifiedLine& line = lines[index];
        if (line.has(CellClass::amount) || !line.has(CellClass::text) ||
            (line.has(CellClass::date) && indexes.size() >= leading_count)) {
            continue;
        }
        const bool precedes_values = std::ranges::any_of(
            lines.subspan(index + 1) | std::views::take(lookahead), &ClassifiedLine::has_value);
        if (indexes.size() < leading_count || line.filled_count > widest ||
            (precedes_values && line.filled_count > 1 && !line.has_value())) {
            indexes.push_back(index);
        }
        widest = std::max(widest, line.filled_count);
    }
    return indexes;
}

void add_layouts(const Preview& preview, std::optional<std::uint64_t> header_row,
                 std::vector<TableLayout>& layouts) {
    const std::vector<ClassifiedLine> lines(preview.rows.begin(), preview.rows.end());
    const auto add = [&](std::size_t start, bool has_header) {
        if (start < lines.size()) {
            if (auto layout =
                    evaluate_layout(preview, lines, start, has_header, header_row.has_value())) {
                layouts.push_back(std::move(*layout));
            }
        }
    };
    if (header_row) {
        add(static_cast<std::size_t>(
                std::ranges::find(preview.rows, *header_row, &Preview::Line::number) -
                preview.rows.begin()),
            true);
        return;
    }
    for (const std::size_t index : find_header_candidates(lines)) {
        add(index, true);
    }
    add(0, false);
    const auto first_row = std::ranges::find_if(lines, &ClassifiedLine::has_date_and_amount);
    if (first_row != lines.begin()) {
        add(static_cast<std::size_t>(first_row - lines.begin()), false);
    }
}

} // namespace

bool TableLayout::has_class(CellClass cell_class) const {
    return std::ranges::contains(fields, cell_class, &FieldLayout::cell_class);
}

std::size_t TableLayout::find_first_field() const {
    const auto first = std::ranges::find_if(fields, [](const FieldLayout& field) {
        return field.has_content || !field.header.empty();
    });
    return first == fields.end() ? 0 : static_cast<std::size_t>(first - fields.begin());
}

std::vector<TableLayout> rank_table_layouts(const std::vector<Preview>& previews,
                                            std::optional<std::uint64_t> header_row) {
    std::vector<TableLayout> layouts;
    for (const Preview& preview : previews) {
        add_layouts(preview, header_row, layouts);
    }
    if (layouts.empty()) {
        throw FatalInputError(FindingCode::empty_file,
                              header_row ? fmt::format("The header row, {}, is empty.", *header_row)
                                         : "The file is empty.");
    }
    for (TableLayout& layout : layouts) {
        for (const Preview& preview : previews) {
            if (preview.layout.sheet != layout.sheet && !preview.rows.empty()) {
                layout.other_sheets.push_back(preview.layout.sheet.value_or(""));
            }
        }
    }
    std::ranges::stable_sort(layouts, std::greater(), &TableLayout::score);
    return layouts;
}

} // namespace rowcall

#include "export/sample_row.hpp"

#include <algorithm>
#include <ranges>

#include "convert/cell_validator.hpp"
#include "engine/check_file.hpp"
#include "export/csv.hpp"
#include "export/pattern_example.hpp"
#include "schema/describe.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

using TextRow = std::vector<std::string>;

/// `number` is as in Value, except that it is a Day for a datetime too.
std::string format_sample_value(const Decimal& number, const Column& column) {
    if (is_number(column.type())) {
        return format_number(number, column.format.number);
    }
    if (is_date(column.type())) {
        return column.format.dates.front().format(
            {.day = static_cast<Day>(number.units), .second = 9 * 3600 + 30 * 60});
    }
    return format_canonical(number, column.format);
}

void add_number_candidates(TextRow& candidates, const ColumnPlan& plan) {
    const Column& column = *plan.column;
    const int scale = column.format.number.scale.value_or(2);
    // The first are unlikely as real amounts. The small ones solve most formulas.
    std::vector<Decimal> numbers{{12'345, 2}, {1234, 2}, {123, 2}, {12, 2}, {-123'456, 2}};
    for (const Decimal offset : {Decimal{123, 2}, Decimal{1, scale}, Decimal{}}) {
        if (plan.min) {
            numbers.push_back(plan.min->value + offset);
        }
        if (plan.max) {
            numbers.push_back(plan.max->value - offset);
        }
    }
    const auto add = [&](const Decimal& number) {
        candidates.push_back(format_sample_value(round_decimal(number, scale), column));
    };
    CellValidator validator(plan);
    add(numbers.front()); // also beside a valid default, to equal a bounded column in a formula
    for (const Decimal& number : numbers | std::views::drop(1)) {
        if (std::ranges::none_of(candidates,
                                 [&](const auto& text) { return validator.accepts({text}); })) {
            add(number);
        }
    }
    std::ranges::for_each(std::array{Decimal{1}, Decimal{0}, Decimal{2}}, add);
}

void add_date_candidates(TextRow& candidates, const ColumnPlan& plan) {
    const auto add = [&](Day day, int offset) {
        const Day shifted = to_day(to_sys_days(day) + std::chrono::days(offset));
        candidates.push_back(format_sample_value({shifted}, *plan.column));
    };
    constexpr Day default_day = make_day(2026, 1, 31);
    add(default_day, 14);
    for (const auto& [bound, direction] : {std::pair(&plan.max, -1), std::pair(&plan.min, 1)}) {
        if (*bound) {
            const Decimal& value = (*bound)->value;
            const Day day =
                (*bound)->is_day ? static_cast<Day>(value.units) : get_instant_day(value);
            if (direction > 0 ? day >= default_day
                              : day <= default_day) { // it excludes the default
                add(day, 0);
                add(day, direction);
            }
        }
    }
}

void add_text_candidates(TextRow& candidates, const Column& column) {
    if (column.pattern) {
        for (const std::size_t repeat_count :
             {std::size_t{4}, std::size_t{1}, column.min_length.value_or(0)}) {
            candidates.push_back(make_pattern_example(column.pattern->source(), repeat_count));
        }
    }
    constexpr std::size_t max_sample_length = 1000;
    std::string text = "Sample";
    text.resize(std::clamp(text.size(), std::min(column.min_length.value_or(0), max_sample_length),
                           column.max_length.value_or(max_sample_length)),
                'x');
    candidates.push_back(text);
}

/// The valid cells to try in a column, the preferred one first. There is at least one.
TextRow find_candidates(const ColumnPlan& plan) {
    const Column& column = *plan.column;
    TextRow candidates{get_sample_text(column)};
    if (column.is_closed()) {
        constexpr std::size_t max_value_count = 1000;
        candidates.append_range(list_allowed_values(plan) | std::views::take(max_value_count));
    } else if (is_number(column.type())) {
        add_number_candidates(candidates, plan);
    } else if (is_date(column.type())) {
        add_date_candidates(candidates, plan);
    } else if (column.type() == Type::text) {
        add_text_candidates(candidates, column);
    }
    CellValidator validator(plan);
    std::erase_if(candidates, [&](const std::string& text) {
        return text.empty() || !validator.accepts({text});
    });
    const bool is_free_text = column.type() == Type::text && !column.is_closed();
    candidates.resize(std::min<std::size_t>(candidates.size(), is_free_text ? 1 : 5));
    if (column.may_be_blank()) {
        candidates.emplace(candidates.begin() + (candidates.empty() ? 0 : 1));
    }
    return candidates.empty() ? TextRow{get_sample_text(column)} : candidates;
}

/// Enumerates the rows that differ from the preferred one in a given number of cells.
class TrialRows {
public:
    explicit TrialRows(std::vector<TextRow> candidates) : candidates_(std::move(candidates)) {
        for (const TextRow& texts : candidates_) {
            row_.push_back(texts.front());
        }
        constexpr std::size_t max_change_count = 6;
        for (std::size_t change_count = 0; change_count <= max_change_count; ++change_count) {
            add_variants(row_.size(), change_count);
        }
    }

    const std::vector<TextRow>& get_rows() const { return rows_; }

private:
    static constexpr std::size_t max_cell_count = 200'000;

    /// Changes `change_count` cells left of `end`, the later columns first.
    void add_variants(std::size_t end, std::size_t change_count) {
        if (change_count == 0) {
            rows_.push_back(row_);
            return;
        }
        for (std::size_t column = end;
             column-- > 0 && rows_.size() * row_.size() < max_cell_count;) {
            for (const std::string& text : candidates_[column] | std::views::drop(1)) {
                row_[column] = text;
                add_variants(column, change_count - 1);
            }
            row_[column] = candidates_[column].front();
        }
    }

    std::vector<TextRow> candidates_;
    TextRow row_;
    std::vector<TextRow> rows_;
};

/// `schema` for a plain CSV file with no header, whose rows are independent of each other.
Schema make_trial_schema(Schema schema) {
    std::erase_if(schema.rules, [](const RuleSpec& rule) {
        constexpr std::string_view row_kinds[] = {"one-of", "formula", "required", "together"};
        return !std::ranges::contains(row_kinds, rule.kind) || !rule.group_columns.empty();
    });
    for (Column& column : schema.columns) {
        column.fill_down = false;
    }
    schema.file = {.delimiter = ',', .header = false, .has_total_rows = false};
    schema.output = nullptr;
    return schema;
}

/// Checks all `rows` as one file, and returns the first that breaks no rule, or else the first.
TextRow select_valid_row(const Plan& plan, const std::vector<TextRow>& rows) {
    std::string csv;
    for (const TextRow& row : rows) {
        for (const std::string& text : row) {
            // Rules skip a row that is recognised as the sample.
            append_csv_cell(csv, text == invented_text ? "Sample Text" : text);
            csv += &text == &row.back() ? '\n' : ',';
        }
    }
    std::vector<bool> is_invalid(rows.size() + 1);
    check_file(plan, make_memory_input("the sample", std::move(csv)), {})
        .for_each_finding([&](const Finding& finding) {
            if (finding.cause->rule && finding.row < is_invalid.size()) {
                is_invalid[static_cast<std::size_t>(finding.row)] = true;
            }
        });
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (!is_invalid[index + 1] && !std::ranges::all_of(rows[index], &std::string::empty)) {
            return rows[index];
        }
    }
    return rows.front();
}

} // namespace

std::vector<std::string> list_allowed_values(const ColumnPlan& column) {
    const Column& declaration = *column.column;
    if (!declaration.values.empty()) {
        return declaration.values;
    }
    if (declaration.type() == Type::boolean) {
        return {declaration.format.true_values.front(), declaration.format.false_values.front()};
    }
    std::vector<KeyPart> parts;
    if (column.master_list) {
        column.master_list->for_each(
            [&](std::string_view key, bool) { parts.push_back(consume_key_part(key)); });
    }
    std::ranges::sort(parts, {}, [](const KeyPart& part) {
        return std::pair(part.number.value_or(Decimal{}), part.text);
    });
    return parts | std::views::transform([&](const KeyPart& part) {
               return part.number && declaration.type() != Type::datetime
                          ? format_sample_value(*part.number, declaration)
                          : format_canonical(part, declaration.format);
           }) |
           std::ranges::to<std::vector>();
}

std::vector<std::string> make_sample_row(const Plan& plan, const ReferenceData& references) {
    const auto candidates =
        plan.columns() | std::views::transform(find_candidates) | std::ranges::to<std::vector>();
    const Plan trial_plan(make_trial_schema(plan.schema()), {}, references);
    if (trial_plan.schema().rules.empty()) {
        return candidates |
               std::views::transform([](const TextRow& texts) { return texts.front(); }) |
               std::ranges::to<std::vector>();
    }
    return select_valid_row(trial_plan, TrialRows(candidates).get_rows());
}

} // namespace rowcall

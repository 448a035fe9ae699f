// Rules that compare the rows with figures beside them: `total` and `stated`.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "infer/line_patterns.hpp"
#include "infer/proposals.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"
#include "value/total_words.hpp"

namespace rowcall {
namespace {

bool is_summable_column(const ColumnModel& column) {
    const std::string& header = column.evidence.header;
    return is_number(column.inferred.type) && !has_term(header, Term::balance);
}

/// A column's format for figures beside the table, which have a sign of their own.
NumberFormat get_figure_format(const Column& column) {
    NumberFormat format = column.format.number;
    format.negative.minus = format.negative.minus || column.sign;
    return format;
}

/// Drafts the control rules from the first file. The check shows whether they suit the others.
class ControlRuleProposer {
public:
    ControlRuleProposer(DraftModel& model, const Schema& schema, const TypedSample& sample)
        : model_(model),
          schema_(schema),
          sample_(sample),
          file_(model.files.front()),
          patterns_(file_.layout) {
        for (const auto* lines : {&file_.title_lines, &file_.lines}) {
            for (const SampleLine& line : *lines) {
                if (!line.is_row() && line.role != LineRole::subtotal &&
                    other_lines_.size() < max_line_count) {
                    other_lines_.push_back(&line);
                }
            }
        }
    }

    std::vector<const SampleLine*> propose_total() {
        const SampleLine* best = nullptr;
        std::vector<std::size_t> best_columns;
        std::size_t best_match_count = 0;
        for (const SampleLine& line : file_.lines) {
            const auto label = find_total_label(line);
            if (!label) {
                continue;
            }
            std::vector<std::size_t> columns;
            std::size_t match_count = 0;
            for (const std::size_t index : select_columns(model_, is_summable_column, SIZE_MAX)) {
                const ColumnModel& column = model_.columns[index];
                const std::size_t field = column.fields.front().value_or(0);
                const auto figure =
                    is_numeric(line.get_class(field))
                        ? read_value({line.get_text(field), line.kinds[field]},
                                     {.type = Type::decimal,
                                      .number = get_figure_format(schema_.columns[index])})
                        : std::nullopt;
                const bool is_match = figure && figure->number == compute_sum(index);
                match_count += is_match ? 1 : 0;
                // A price or a count may be an average, or the number of rows.
                if (is_match ||
                    (is_numeric(line.get_class(field)) && column.inferred.type == Type::money &&
                     !has_term(column.evidence.header, Term::unit_value))) {
                    columns.push_back(index);
                }
            }
            if (!columns.empty() && match_count >= best_match_count) {
                best = &line;
                best_columns = columns;
                best_match_count = match_count;
            }
        }
        const std::string label(best != nullptr ? find_total_label(*best).value_or("") : "");
        std::vector<const SampleLine*> total_rows;
        for (const SampleFile& file : model_.files) {
            for (const SampleLine& line : file.lines | std::views::reverse) {
                if (best != nullptr && normalize_label(find_total_label(line).value_or("")) ==
                                           normalize_label(label)) {
                    total_rows.push_back(&line);
                    break;
                }
            }
        }
        if (total_rows.size() != model_.files.size()) {
            return {};
        }
        std::erase(other_lines_, best);
        model_.rules.push_back(
            {.kind = "total",
             .settings = {make_text_setting("label", label),
                          make_list_setting("columns", get_column_names(model_, best_columns))},
             .description = "The last row is a total, and equals the sum of the rows."});
        return total_rows;
    }

    /// Finds an opening and a closing balance that differ by `movement`.
    void propose_balances(const Movement& movement, bool is_certain) {
        if (movement.added.size() > 1 || movement.subtracted.size() > 1) {
            return;
        }
        // `stated` needs a column to add, so a subtraction is read from closing to opening.
        const std::size_t column =
            movement.added.empty() ? movement.subtracted.front() : movement.added.front();
        const bool has_subtrahend = !movement.added.empty() && !movement.subtracted.empty();
        const auto added = compute_sum(column);
        const auto subtracted =
            has_subtrahend ? compute_sum(movement.subtracted.front()) : Decimal{};
        const std::vector<LineFigure> figures =
            find_figures(get_figure_format(schema_.columns[column]));
        const LineFigure* best_start = nullptr;
        const LineFigure* best_end = nullptr;
        int best_score = 0;
        for (const LineFigure& start : figures) {
            for (const LineFigure& end : figures) {
                const auto are_labelled = [](const LineFigure& opening, const LineFigure& closing) {
                    return is_balance_label(opening.label) &&
                           has_term(opening.label, Term::opening_balance) &&
                           is_balance_label(closing.label) &&
                           has_term(closing.label, Term::closing_balance);
                };
                const bool is_match =
                    added && subtracted && start.value + *added - *subtracted == end.value;
                if (&start == &end || (!is_match && !is_certain)) {
                    continue;
                }
                // A marker beside a figure may give it a sign that `stated` cannot read.
                if (!is_match && schema_.columns[column].sign &&
                    (has_marker(start) || has_marker(end))) {
                    continue;
                }
                const bool is_labelled =
                    movement.added.empty() ? are_labelled(end, start) : are_labelled(start, end);
                const bool is_trivial =
                    start.value == end.value || start.value.is_zero() || end.value.is_zero();
                const bool has_balance_words =
                    is_balance_label(start.label) && is_balance_label(end.label);
                const int score = (is_match && (!is_trivial || has_balance_words) ? 4 : 0) +
                                  (is_labelled ? 2 : 0) + (is_match && has_balance_words ? 1 : 0);
                if (score > best_score) {
                    best_score = score;
                    best_start = &start;
                    best_end = &end;
                }
            }
        }
        if (best_start == nullptr) {
            return;
        }
        RuleModel rule{
            .kind = "stated",
            .settings = {make_text_setting("column", model_.columns[column].name)},
            .description = "The rows lead from the opening balance to the closing balance."};
        if (has_subtrahend) {
            rule.settings.push_back(
                make_text_setting("subtract", model_.columns[movement.subtracted.front()].name));
        }
        rule.settings.push_back(make_text_setting("opening", best_start->pattern));
        rule.settings.push_back(make_text_setting("pattern", best_end->pattern));
        model_.rules.push_back(std::move(rule));
    }

    /// Finds lines that state the sum of one column.
    void propose_sums() {
        const auto amounts = select_columns(model_, [](const ColumnModel& column) {
            return column.inferred.type == Type::money && is_summable_column(column) &&
                   !has_term(column.evidence.header, Term::unit_value);
        });
        std::vector<const SampleLine*> used_lines;
        for (const bool needs_match : {true, false}) {
            for (const std::size_t column : amounts) {
                for (const LineFigure& figure :
                     find_figures(get_figure_format(schema_.columns[column]))) {
                    const bool is_total = figure.line->role == LineRole::total;
                    const bool is_match =
                        figure.value == compute_sum(column) && !figure.value.is_zero() &&
                        (is_total || is_total_label(figure.label) ||
                         (sample_.row_count >= 3 && !is_balance_label(figure.label)));
                    // A total that differs from the rows is drafted too, if it is the only one.
                    const bool is_sole_total =
                        is_total && used_lines.empty() && figure.value.scale > 0 &&
                        !std::ranges::contains(model_.rules, "total", &RuleModel::kind) &&
                        std::ranges::count(file_.lines, LineRole::total, &SampleLine::role) == 1 &&
                        (amounts.size() == 1 ||
                         model_.columns[column].fields.front() == figure.field);
                    if (needs_match ? is_match : is_sole_total) {
                        used_lines.push_back(figure.line);
                        model_.rules.push_back(
                            {.kind = "stated",
                             .settings = {make_text_setting("column", model_.columns[column].name),
                                          make_text_setting("pattern", figure.pattern)},
                             .description =
                                 fmt::format("A line beside the table states the sum of {}.",
                                             quote_text(model_.columns[column].name))});
                        break;
                    }
                }
            }
        }
    }

    void propose_row_count() {
        const Decimal row_count{static_cast<Int128>(file_.count_rows())};
        for (const LineFigure& figure : find_figures({.negative = {}, .scale = 0})) {
            // "The first 3000 transactions" is a limit, so only a short label may differ from the
            // rows.
            const bool is_count_label = has_term(figure.label, Term::row_count);
            const bool is_near = figure.value.units <= 2 * row_count.units &&
                                 2 * figure.value.units >= row_count.units;
            if (is_count_label && figure.value.scale == 0 &&
                (figure.value == row_count ||
                 (is_near && split_words(figure.label).size() <= 3 &&
                  figure.line->role != LineRole::title && !has_term(figure.label, Term::debit) &&
                  !has_term(figure.label, Term::credit)))) {
                model_.rules.push_back(
                    {.kind = "stated",
                     .settings = {make_text_setting("pattern", figure.pattern)},
                     .description = "A line beside the table states the number of rows."});
                return;
            }
        }
    }

private:
    static constexpr std::size_t max_line_count = 100;

    /// The label of a total line whose figures are under their columns.
    static std::optional<std::string_view> find_total_label(const SampleLine& line) {
        const auto field =
            line.role == LineRole::total ? line.find_label(is_total_label) : std::nullopt;
        return field && std::ranges::none_of(line.get_text(*field), is_digit) &&
                       is_valid_utf8(line.get_text(*field))
                   ? std::optional(line.get_text(*field))
                   : std::nullopt;
    }

    /// Whether the line of `figure` has a marker that makes amounts negative.
    bool has_marker(const LineFigure& figure) const {
        return std::ranges::any_of(model_.columns, [&](const ColumnModel& column) {
            const ConfigNode* sign = find_setting(column.links, "sign");
            return sign != nullptr &&
                   std::ranges::any_of(sign->get_required("negative").texts(),
                                       [&](const std::string& marker) {
                                           return std::ranges::contains(figure.line->texts, marker);
                                       });
        });
    }

    std::optional<Decimal> compute_sum(std::size_t column) const {
        return sample_.is_complete ? sample_.columns[column].compute_sum() : std::nullopt;
    }

    /// The figures whose pattern captures no other value in any line outside the rows.
    std::vector<LineFigure> find_figures(const NumberFormat& format) const {
        constexpr std::size_t max_figure_count = 60;
        std::vector<LineFigure> figures;
        for (std::size_t index = 0;
             index < other_lines_.size() && figures.size() < max_figure_count; ++index) {
            const SampleLine& line = *other_lines_[index];
            const bool has_line_above =
                index > 0 && other_lines_[index - 1]->number + 1 == line.number;
            figures.append_range(patterns_.find_figures(
                line, has_line_above ? other_lines_[index - 1] : nullptr, format));
        }
        std::erase_if(figures, [&](const LineFigure& figure) {
            const Pattern pattern(figure.pattern);
            const auto differs = [&](const SampleLine& line) {
                const auto text = line.is_row() ? std::nullopt : pattern.capture(line.raw_text);
                return text && text != pattern.capture(figure.line->raw_text);
            };
            return std::ranges::any_of(file_.title_lines, differs) ||
                   std::ranges::any_of(file_.lines, differs);
        });
        return figures;
    }

    DraftModel& model_;
    const Schema& schema_;
    const TypedSample& sample_;
    const SampleFile& file_;
    LinePatternBuilder patterns_;
    std::vector<const SampleLine*> other_lines_; ///< those that may state a figure
};

/// The movements that may lead from an opening to a closing balance, the most likely first.
std::vector<Movement> guess_movements(const DraftModel& model) {
    std::vector<Movement> movements;
    if (const auto sides = find_debit_and_credit(model)) {
        movements = {{{sides->second}, {sides->first}}, {{sides->first}, {sides->second}}};
    }
    auto amounts = select_columns(
        model,
        [](const ColumnModel& column) {
            return column.inferred.type == Type::money && is_summable_column(column);
        },
        4);
    std::ranges::stable_partition(amounts, [&](std::size_t index) {
        return has_term(model.columns[index].evidence.header, Term::amount);
    });
    for (const std::size_t amount : amounts) {
        movements.push_back({.added = {amount}});
        movements.push_back({.subtracted = {amount}});
    }
    if (amounts.size() == 2) {
        movements.push_back({{amounts[1]}, {amounts[0]}});
        movements.push_back({{amounts[0]}, {amounts[1]}});
    }
    return movements;
}

} // namespace

std::vector<const SampleLine*> propose_control_rules(DraftModel& model, const Schema& schema,
                                                     TypedSamples samples,
                                                     const std::optional<Movement>& movement) {
    ControlRuleProposer proposer(model, schema, samples.front());
    std::vector<const SampleLine*> total_rows = proposer.propose_total();
    const std::vector<Movement> movements =
        movement ? std::vector{*movement} : guess_movements(model);
    const std::size_t rule_count = model.rules.size();
    for (const Movement& candidate : movements) {
        if (model.rules.size() == rule_count) {
            proposer.propose_balances(candidate, false);
        }
    }
    // Labelled balances that no movement connects show a missing row. Signed debits and credits
    // would both be added, which `stated` cannot express.
    const auto sides = find_debit_and_credit(model);
    const bool has_signed_debits =
        sides && samples.front().columns[sides->first].compute_sum().value_or(Decimal{}).units < 0;
    if (model.rules.size() == rule_count && !movements.empty() &&
        (movement || !has_signed_debits)) {
        proposer.propose_balances(movements.front(), true);
    }
    const auto is_closing_balance = [](const SampleLine& line) {
        return !line.is_row() && line.find_label([](auto text) {
            return is_balance_label(text) && has_term(text, Term::closing_balance);
        });
    };
    const SampleFile& file = model.files.front();
    if (model.rules.size() == rule_count &&
        (std::ranges::any_of(file.title_lines, is_closing_balance) ||
         std::ranges::any_of(file.lines, is_closing_balance))) {
        model.notes.emplace_back("No rule compares the closing balance with the rows.");
    }
    proposer.propose_sums();
    proposer.propose_row_count();
    return total_rows;
}

} // namespace rowcall

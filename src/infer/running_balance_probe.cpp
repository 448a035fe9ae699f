// Searches the amount columns for a balance, and for the columns that move it.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "infer/proposals.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

struct RunningBalanceCandidate {
    std::size_t balance = 0;
    Movement movement;
    bool is_newest_first = false;
    std::optional<std::size_t> group_column;
    std::optional<std::size_t> day_column; ///< rows of one day may be in any order

    /// Steps between two balances. One in which nothing moves is neither.
    int match_count = 0;
    int mismatch_count = 0;
    int restart_count = 0; ///< the mismatches across a section heading

    int get_score() const { return match_count - mismatch_count; }
};

std::optional<Decimal> compute_movement(const TypedSample& sample, const Movement& movement,
                                        std::size_t row) {
    Decimal sum;
    for (const auto* columns : {&movement.added, &movement.subtracted}) {
        for (const std::size_t column : *columns) {
            const auto& number = sample.columns[column].numbers[row];
            if (!number) {
                return std::nullopt;
            }
            sum += columns == &movement.added ? *number : -*number;
        }
    }
    return sum;
}

void count_balance_steps(const TypedSample& sample, RunningBalanceCandidate& candidate) {
    constexpr int max_leading_mismatches = 8;
    const TypedSample::Values& balances = sample.columns[candidate.balance];
    struct Run {
        std::optional<Decimal> expected;
        bool has_moved = false;
        std::size_t section_number = 0;
    };
    std::map<std::string_view, Run> runs;
    for (std::size_t step = 0;
         step < sample.row_count &&
         candidate.mismatch_count < max_leading_mismatches + 2 * candidate.match_count;
         ++step) {
        const std::size_t row = candidate.is_newest_first ? sample.row_count - 1 - step : step;
        Run& run =
            runs[candidate.group_column ? sample.columns[*candidate.group_column].texts[row] : ""];
        const auto movement = compute_movement(sample, candidate.movement, row);
        run.expected =
            run.expected && movement ? std::optional(*run.expected + *movement) : std::nullopt;
        run.has_moved = run.has_moved || (movement && !movement->is_zero());
        if (!balances.texts[row].empty()) {
            if (run.expected && balances.numbers[row]) {
                const bool is_match = run.expected == balances.numbers[row];
                candidate.match_count += is_match && run.has_moved ? 1 : 0;
                candidate.mismatch_count += is_match ? 0 : 1;
                candidate.restart_count +=
                    !is_match && run.section_number != sample.section_numbers[row] ? 1 : 0;
            }
            run = {balances.numbers[row], false, sample.section_numbers[row]};
        }
    }
}

/// Counts the rows whose previous balance is that of some row on the same or the previous day.
void count_unordered_steps(const TypedSample& sample, std::size_t day_column,
                           RunningBalanceCandidate& candidate) {
    const auto& days = sample.columns[day_column].numbers;
    const auto& balances = sample.columns[candidate.balance].numbers;
    std::vector<std::size_t> rows =
        std::views::iota(std::size_t{0}, sample.row_count) | std::ranges::to<std::vector>();
    if (candidate.is_newest_first) {
        std::ranges::reverse(rows);
    }
    std::multiset<Decimal> unused_balances;
    int unmatched_count = 0;
    for (auto begin = rows.begin(); begin != rows.end();) {
        const auto end = std::find_if(begin, rows.end(),
                                      [&](std::size_t row) { return days[row] != days[*begin]; });
        for (const std::size_t row : std::ranges::subrange(begin, end)) {
            unused_balances.insert(balances[row].value_or(Decimal{}));
        }
        for (const std::size_t row : std::ranges::subrange(begin, end)) {
            const auto found = unused_balances.find(
                balances[row].value_or(Decimal{}) -
                compute_movement(sample, candidate.movement, row).value_or(Decimal{}));
            if (found == unused_balances.end()) {
                ++unmatched_count;
            } else {
                ++candidate.match_count;
                unused_balances.erase(found);
            }
        }
        begin = end;
    }
    candidate.mismatch_count +=
        std::max(unmatched_count - 1, 0); // the first row has no predecessor
}

RunningBalanceCandidate evaluate_candidate(RunningBalanceCandidate candidate,
                                           TypedSamples samples) {
    for (const TypedSample& sample : samples) {
        if (candidate.day_column) {
            count_unordered_steps(sample, *candidate.day_column, candidate);
        } else {
            count_balance_steps(sample, candidate);
        }
    }
    return candidate;
}

/// Every way to add or subtract up to three of `columns`, the simplest first.
std::vector<Movement> enumerate_movements(std::span<const std::size_t> columns) {
    constexpr std::size_t max_term_count = 3;
    const auto count_terms = [](const Movement& movement) {
        return movement.added.size() + movement.subtracted.size();
    };
    std::vector<Movement> movements(1);
    for (const std::size_t column : columns) {
        for (std::size_t index = 0, count = movements.size(); index < count; ++index) {
            if (count_terms(movements[index]) < max_term_count) {
                movements.emplace_back(Movement(movements[index])).added.push_back(column);
                movements.emplace_back(Movement(movements[index])).subtracted.push_back(column);
            }
        }
    }
    movements.erase(movements.begin());
    std::ranges::stable_sort(movements, {}, count_terms);
    return movements;
}

std::optional<RunningBalanceCandidate> find_running_balance(const DraftModel& model,
                                                            TypedSamples samples) {
    constexpr std::size_t max_amount_count = 7;
    const auto is_summable = [&](const ColumnModel& column) {
        return column.is_amount_column() && !has_term(column.evidence.header, Term::unit_value) &&
               std::ranges::any_of(column.evidence.values, [](const std::string& value) {
                   return value.find_first_of("123456789") != std::string::npos;
               });
    };
    std::vector<std::size_t> amounts = select_columns(model, is_summable, 4 * max_amount_count);
    std::ranges::stable_partition(amounts, [&](std::size_t index) {
        return has_term(model.columns[index].evidence.header, Term::balance);
    });
    amounts.resize(std::min(amounts.size(), max_amount_count));
    std::vector<std::optional<std::size_t>> groups(1);
    groups.append_range(select_columns(
        model,
        [](const ColumnModel& column) {
            const ColumnProfile& profile = column.evidence.profile;
            const bool has_few_values = profile.value_counts.size() >= 2 &&
                                        profile.value_counts.size() < profile.filled_count;
            return column.inferred.type == Type::text && profile.blank_count == 0 &&
                   (has_few_values ||
                    (profile.has_many_values && has_term(column.evidence.header, Term::account)));
        },
        6));

    auto natural_groups = groups;
    std::erase_if(natural_groups, [&](const auto& group) {
        return group && !has_term(model.columns[*group].evidence.header, Term::account) &&
               model.columns[*group].inferred.identifier_type != "currency";
    });

    std::optional<RunningBalanceCandidate> best;
    for (const std::size_t balance : amounts) {
        const std::string& header = model.columns[balance].evidence.header;
        const bool is_named = has_term(header, Term::balance);
        if (!is_named && has_money_name(header) && !has_term(header, Term::weak_amount)) {
            continue; // an amount, a debit or a credit
        }
        std::vector<std::size_t> others = amounts;
        std::erase(others, balance);
        for (const Movement& movement : enumerate_movements(others)) {
            for (const auto& group : groups) {
                for (const bool is_newest_first : {false, true}) {
                    const auto candidate =
                        evaluate_candidate({balance, movement, is_newest_first, group}, samples);
                    // Any grouping hides the mismatches at its boundaries, so it needs matches
                    // unless it is by account or currency.
                    const bool is_natural_group =
                        std::ranges::contains(natural_groups, group) ||
                        candidate.match_count > std::max(best ? best->match_count : 0, 1);
                    if (candidate.match_count >= (is_named                                  ? 1
                                                  : candidate.mismatch_count == 0 && !group ? 2
                                                                                            : 3) &&
                        is_natural_group && (!best || candidate.get_score() > best->get_score())) {
                        best = candidate;
                    }
                }
            }
        }
    }
    return best;
}

} // namespace

std::optional<Movement> propose_running_balance(DraftModel& model, TypedSamples samples) {
    auto best = find_running_balance(model, samples);
    const auto dates = select_columns(
        model, [](const ColumnModel& column) { return is_date(column.inferred.type); }, 2);
    for (const std::size_t date : dates) {
        for (const bool is_newest_first : {false, true}) {
            if (best && best->mismatch_count > 0 && !best->group_column &&
                model.columns[best->balance].evidence.profile.blank_count == 0) {
                const auto unordered = evaluate_candidate(
                    {best->balance, best->movement, is_newest_first, {}, date}, samples);
                best = unordered.mismatch_count < best->mismatch_count ? unordered : best;
            }
        }
    }
    if (best && best->restart_count > 0 &&
        best->match_count > best->mismatch_count - best->restart_count) {
        model.columns[best->balance].notes.emplace_back(
            "This balance restarts in each section, which no rule can follow.");
        return std::nullopt;
    }
    if (!best || best->get_score() <= 0) {
        for (ColumnModel& column : model.columns) {
            if (is_amount(column.inferred.type) &&
                has_term(column.evidence.header, Term::balance) &&
                column.evidence.count_values() >= 2) {
                column.notes.emplace_back(
                    "Most of these balances do not follow from the amounts, so there is no rule "
                    "for them.");
            }
        }
        return std::nullopt;
    }

    // The side that these files do not use moves the balance too.
    Movement& movement = best->movement;
    if (const auto sides = find_debit_and_credit(model);
        sides && movement.added.size() + movement.subtracted.size() == 1) {
        const std::size_t used =
            movement.added.empty() ? movement.subtracted.front() : movement.added.front();
        const std::size_t unused = used == sides->first ? sides->second : sides->first;
        const bool is_signed =
            used == sides->first &&
            std::ranges::any_of(samples.front().columns[used].numbers,
                                [](const auto& number) { return number && number->units < 0; });
        if ((used == sides->first || used == sides->second) &&
            samples.front().columns[unused].compute_sum() == Decimal{}) {
            (movement.added.empty() != is_signed ? movement.added : movement.subtracted)
                .push_back(unused);
        }
    }
    RuleModel rule{
        .kind = "running-balance",
        .settings = {make_text_setting("balance", model.columns[best->balance].name)},
        .description = "Each balance follows from the previous one, so a missing row is detected."};
    for (const auto& [key, columns] :
         {std::pair{"add", movement.added}, {"subtract", movement.subtracted}}) {
        if (!columns.empty()) {
            rule.settings.push_back(make_list_setting(key, get_column_names(model, columns)));
        }
    }
    if (best->is_newest_first) {
        rule.settings.push_back(make_flag_setting("newest_first"));
    }
    for (const auto& [key, column] :
         {std::pair{"per", best->group_column}, {"any_order_within", best->day_column}}) {
        if (column) {
            rule.settings.push_back(make_text_setting(key, model.columns[*column].name));
        }
    }
    model.rules.push_back(std::move(rule));
    return movement;
}

} // namespace rowcall

// Rules over groups of rows: `balance` and `unique`.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "infer/proposals.hpp"
#include "infer/vocabulary.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// A signed amount, or a debit and a credit.
struct BalanceSides {
    std::size_t debit = 0;
    std::optional<std::size_t> credit;
};

struct BalanceCandidate {
    BalanceSides sides;
    std::vector<std::size_t> key_columns; ///< empty for the whole file
    bool fills_down = false;
    bool is_entry_key = false;

    /// Groups without any amount are in neither count.
    std::size_t balanced_count = 0;
    std::size_t unbalanced_count = 0;
    std::size_t balanced_row_count = 0;
    std::size_t row_count = 0;

    bool mostly_holds() const {
        // A few transfers in a statement cancel by chance.
        const std::size_t min_group_count = key_columns.empty()            ? 1
                                            : is_entry_key && sides.credit ? 1
                                                                           : 2;
        const std::size_t min_row_count = is_entry_key ? 2 : sides.credit ? 3 : 4;
        return balanced_count >= min_group_count && balanced_row_count >= min_row_count &&
               (is_entry_key
                    ? balanced_count >= unbalanced_count && 2 * balanced_row_count >= row_count
                    : balanced_count >= 3 * unbalanced_count &&
                          4 * balanced_row_count >= 3 * row_count);
    }
};

void count_balanced_groups(const TypedSample& sample, BalanceCandidate& candidate) {
    struct GroupSum {
        Decimal sum;
        std::size_t row_count = 0;
        bool is_known = true;
    };
    std::map<std::vector<std::string_view>, GroupSum> groups;
    std::vector<std::string_view> key(candidate.key_columns.size());
    for (std::size_t row = 0; row < sample.row_count; ++row) {
        for (std::size_t part = 0; part < key.size(); ++part) {
            const std::string_view text = sample.columns[candidate.key_columns[part]].texts[row];
            key[part] = text.empty() && candidate.fills_down ? key[part] : text;
        }
        const auto& debit = sample.columns[candidate.sides.debit].numbers[row];
        const auto credit = candidate.sides.credit
                                ? sample.columns[*candidate.sides.credit].numbers[row]
                                : Decimal{};
        GroupSum& group = groups[key];
        group.is_known = group.is_known && debit && credit;
        if (debit && credit && *debit != *credit) {
            group.sum += *debit - *credit;
            ++group.row_count;
        }
    }
    if (!sample.is_complete) { // its last group may continue
        groups.erase(key);
    }
    for (const auto& [group_key, group] : groups) {
        if (group.is_known && group.row_count > 0) {
            ++(group.sum.is_zero() ? candidate.balanced_count : candidate.unbalanced_count);
            candidate.balanced_row_count += group.sum.is_zero() ? group.row_count : 0;
            candidate.row_count += group.row_count;
        }
    }
}

std::vector<BalanceSides> find_balance_sides(const DraftModel& model) {
    if (const auto sides = find_debit_and_credit(model)) {
        return {{sides->first, sides->second}};
    }
    const auto amounts = select_columns(
        model, [](const ColumnModel& column) { return column.inferred.type == Type::money; }, 4);
    std::vector<BalanceSides> sides;
    for (std::size_t index = 0; index < amounts.size(); ++index) {
        sides.push_back({amounts[index]});
        if (index + 1 < amounts.size()) {
            sides.push_back({amounts[index], amounts[index + 1]});
        }
    }
    return sides;
}

std::vector<BalanceCandidate> enumerate_groupings(const DraftModel& model,
                                                  const BalanceSides& sides) {
    const auto keys = select_columns(model, [](const ColumnModel& column) {
        return column.inferred.type != Type::money && column.inferred.type != Type::boolean &&
               column.evidence.profile.filled_count > 0 &&
               column.evidence.profile.value_counts.size() != 1;
    });
    const auto dates = select_columns(
        model,
        [](const ColumnModel& column) {
            return column.inferred.type == Type::date && column.evidence.profile.blank_count == 0;
        },
        1);
    std::vector<BalanceCandidate> candidates;
    for (const std::size_t key : keys) {
        const ColumnModel& column = model.columns[key];
        const std::string& header = column.evidence.header;
        const bool is_entry = !is_date(column.inferred.type) && !has_term(header, Term::category) &&
                              (has_term(header, Term::entry) || has_term(header, Term::reference));
        candidates.push_back({sides, {key}, column.evidence.profile.blank_count > 0, is_entry});
        // Entry numbers may restart every day.
        if (is_entry && !dates.empty() && column.evidence.profile.blank_count == 0) {
            candidates.push_back({sides, {dates.front(), key}, false, is_entry});
        }
    }
    candidates.push_back({sides});
    return candidates;
}

/// Declares `fill_down` on the key, and on each column that is written in the same rows.
void declare_fill_down(DraftModel& model, TypedSamples samples, std::size_t key) {
    for (std::size_t index = 0; index < model.columns.size(); ++index) {
        const bool has_same_blanks = std::ranges::all_of(samples, [&](const TypedSample& sample) {
            return std::ranges::equal(sample.columns[index].texts, sample.columns[key].texts,
                                      [](auto a, auto b) { return a.empty() == b.empty(); });
        });
        if (index == key || (has_same_blanks && is_date(model.columns[index].inferred.type))) {
            model.columns[index].links.push_back(make_flag_setting("fill_down"));
            model.columns[index].notes = {
                "This is written once for each entry, and applies to the rows below."};
        }
    }
}

} // namespace

std::vector<std::string> get_column_names(const DraftModel& model,
                                          std::span<const std::size_t> indexes) {
    return indexes |
           std::views::transform([&](std::size_t index) { return model.columns[index].name; }) |
           std::ranges::to<std::vector>();
}

std::optional<std::pair<std::size_t, std::size_t>> find_debit_and_credit(const DraftModel& model) {
    const auto find_side = [&](Term side, Term other_side) {
        return select_columns(
            model,
            [&](const ColumnModel& column) {
                const std::string& header = column.evidence.header;
                return column.is_amount_column() && has_term(header, side) &&
                       !has_term(header, other_side);
            },
            1);
    };
    const auto debits = find_side(Term::debit, Term::credit);
    const auto credits = find_side(Term::credit, Term::debit);
    return debits.empty() || credits.empty()
               ? std::nullopt
               : std::optional(std::pair(debits.front(), credits.front()));
}

void propose_balance(DraftModel& model, TypedSamples samples) {
    std::optional<BalanceCandidate> best;
    // A finer grouping has more balanced groups, and a wrong one leaves some unbalanced.
    const auto get_rank = [&](const BalanceCandidate& candidate) {
        const auto score =
            static_cast<std::int64_t>(candidate.balanced_count) -
            static_cast<std::int64_t>(candidate.is_entry_key ? 0 : 2 * candidate.unbalanced_count);
        return std::tuple(
            score, candidate.is_entry_key, SIZE_MAX - candidate.unbalanced_count,
            candidate.key_columns.size() == 1 &&
                has_identifier_name(model.columns[candidate.key_columns.front()].evidence.header));
    };
    for (const BalanceSides& sides : find_balance_sides(model)) {
        for (BalanceCandidate candidate : enumerate_groupings(model, sides)) {
            for (const TypedSample& sample : samples) {
                count_balanced_groups(sample, candidate);
            }
            // A key that is written once for each group starts in the first row.
            const bool has_keys =
                !candidate.fills_down ||
                std::ranges::all_of(samples, [&](const TypedSample& sample) {
                    return sample.row_count == 0 ||
                           !sample.columns[candidate.key_columns.front()].texts.front().empty();
                });
            if (has_keys && candidate.mostly_holds() &&
                (!best || get_rank(candidate) > get_rank(*best))) {
                best = candidate;
            }
        }
    }
    const auto named_sides = find_debit_and_credit(model);
    const bool is_tentative =
        !best && named_sides && !std::ranges::all_of(samples, &TypedSample::is_complete);
    if (is_tentative) {
        best = BalanceCandidate{{named_sides->first, named_sides->second}};
    }
    if (!best) {
        return;
    }
    RuleModel rule{.kind = "balance", .is_tentative = is_tentative};
    rule.settings.push_back(make_text_setting(best->sides.credit ? "debit" : "amount",
                                              model.columns[best->sides.debit].name));
    if (best->sides.credit) {
        rule.settings.push_back(
            make_text_setting("credit", model.columns[*best->sides.credit].name));
    }
    const std::vector<std::string> keys = get_column_names(model, best->key_columns);
    if (!keys.empty()) {
        rule.settings.push_back(make_text_or_list_setting("per", keys));
    }
    rule.description =
        fmt::format("Debits equal credits {}.",
                    keys.empty() ? "over the whole file" : "for each " + quote_text(keys.back()));
    if (best->fills_down) {
        declare_fill_down(model, samples, best->key_columns.front());
    }
    model.rules.push_back(std::move(rule));
}

void propose_unique_keys(DraftModel& model, TypedSamples samples) {
    constexpr std::size_t min_row_count = 3; // with fewer, any column is unique by chance
    constexpr std::size_t max_key_count = 2;
    // Rows may share a "Customer ID" or "Position ID", so a few distinct values prove nothing.
    const auto is_foreign_key = [](const std::string& header) {
        const std::vector<std::string> words = split_words(header);
        return has_term(header, Term::party) ||
               (words.size() > 1 && words.back() == "id" && !has_term(header, Term::entry));
    };
    const auto is_row_key = [&](const ColumnModel& column) {
        const std::string& header = column.evidence.header;
        return column.inferred.type == Type::text && column.evidence.profile.blank_count == 0 &&
               has_term(header, Term::reference) && !has_term(header, Term::account) &&
               !has_term(header, Term::category) &&
               (!is_foreign_key(header) || column.evidence.values.size() >= 20);
    };
    std::size_t key_count = 0;
    for (const std::size_t key : select_columns(model, is_row_key)) {
        std::size_t row_count = 0;
        std::size_t repeat_count = 0;
        for (const TypedSample& sample : samples) {
            const auto& texts = sample.columns[key].texts;
            row_count = std::max(row_count, sample.row_count);
            repeat_count += texts.size() - std::set(texts.begin(), texts.end()).size();
        }
        // A rare repeat among many rows is a duplicate row; a frequent one shows a shared key.
        if (row_count >= min_row_count && 20 * repeat_count <= row_count &&
            key_count < max_key_count) {
            ++key_count;
            const bool has_copied_row =
                std::ranges::any_of(model.files, [](const SampleFile& file) {
                    std::set<std::string_view> seen;
                    return std::ranges::any_of(file.lines, [&](const SampleLine& line) {
                        return line.is_row() && !seen.insert(line.raw_text).second;
                    });
                });
            model.rules.push_back(
                {.kind = "unique",
                 .settings = {make_list_setting("columns", {&model.columns[key].name, 1})},
                 .description = fmt::format("No two rows have the same {}.",
                                            quote_text(model.columns[key].name)),
                 .is_tentative = !has_copied_row});
        }
    }
}

} // namespace rowcall

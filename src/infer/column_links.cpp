// Keys that tie an amount to another column: `sign` and `currency`.
#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "infer/proposals.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/common_formats.hpp"
#include "value/currency.hpp"
#include "value/currency_symbol.hpp"

namespace rowcall {
namespace {

struct MarkerPair {
    std::string_view debit;
    std::string_view credit;
};

constexpr MarkerPair marker_pairs[] = {{"dr", "cr"},
                                       {"db", "cr"},
                                       {"d", "c"},
                                       {"s", "h"},
                                       {"d", "h"},
                                       {"d", "k"},
                                       {"d", "a"},
                                       {"debit", "credit"},
                                       {"dbit", "crdt"},
                                       {"dr.", "cr."},
                                       {"soll", "haben"},
                                       {"débit", "crédit"},
                                       {"debe", "haber"},
                                       {"dare", "avere"},
                                       {"débito", "crédito"},
                                       {"debet", "credit"},
                                       {"af", "bij"},
                                       {"wn", "ma"},
                                       {"out", "in"},
                                       {"-", "+"},
                                       {"withdrawal", "deposit"},
                                       {"дебет", "кредит"},
                                       {"支出", "收入"},
                                       {"支出", "収入"},
                                       {"出金", "入金"},
                                       {"借", "贷"},
                                       {"借方", "貸方"},
                                       {"借方", "贷方"},
                                       {"출금", "입금"},
                                       {"debet", "kredit"},
                                       {"debit", "kredit"},
                                       {"debito", "credito"},
                                       {"cargo", "abono"},
                                       {"saída", "entrada"},
                                       {"uscita", "entrata"},
                                       {"ausgabe", "einnahme"},
                                       {"expense", "income"},
                                       {"расход", "приход"},
                                       {"borç", "alacak"},
                                       {"terhelés", "jóváírás"},
                                       {"χρέωση", "πίστωση"},
                                       {"χ", "π"}};

/// The values of a marker column, and those among them that make an amount negative.
struct Markers {
    std::vector<std::string> values;
    std::vector<std::string> negatives;
};

/// `word` in the letter case of `model`.
std::string match_letter_case(std::string_view word, std::string_view model) {
    if (model == to_upper_case(model)) {
        return to_upper_case(word);
    }
    std::string_view rest = word;
    consume_character(rest);
    return model == fold_name(model)
               ? std::string(word)
               : to_upper_case(word.substr(0, word.size() - rest.size())).append(rest);
}

std::optional<Markers> find_markers(const ColumnModel& column) {
    const ColumnProfile& profile = column.evidence.profile;
    if (column.inferred.type != Type::text || profile.value_counts.empty()) {
        return std::nullopt;
    }
    for (const MarkerPair& pair : marker_pairs) {
        std::vector<std::string> debits;
        std::vector<std::string> credits;
        std::vector<std::string> placeholders; // such as "/", in a row that is neither
        std::uint64_t marker_count = 0;
        std::uint64_t placeholder_count = 0;
        for (const auto& [value, count] : profile.value_counts) {
            if (const std::string word = fold_name(value);
                word == pair.debit || word == pair.credit) {
                (word == pair.debit ? debits : credits).push_back(value);
                marker_count += count;
            } else if (value.find_first_not_of("/-.") == std::string::npos) {
                placeholders.push_back(value);
                placeholder_count += count;
            }
        }
        // One letter or short word alone may be a size or a status.
        const bool has_both = !debits.empty() && !credits.empty();
        const std::vector<std::string> header_words = split_words(column.evidence.header);
        const bool is_named = has_term(column.evidence.header, Term::sign_marker) ||
                              (std::ranges::contains(header_words, pair.debit) &&
                               std::ranges::contains(header_words, pair.credit));
        const bool is_explicit = pair.credit.starts_with("cr");
        const bool is_rare_pair = pair.debit == "d" && pair.credit != "c";
        if (20 * (marker_count + (has_both ? placeholder_count : 0)) < 19 * profile.filled_count ||
            !(is_named || is_explicit || (has_both && !is_rare_pair)) ||
            (pair.debit == "-" && !has_both)) {
            continue;
        }
        // Among unmarked amounts, the marked ones are the exception.
        const bool marks_only_credits = debits.empty() && profile.blank_count > 0;
        if (debits.empty() && !marks_only_credits) {
            debits.push_back(match_letter_case(pair.debit, credits.front()));
        } else if (credits.empty()) {
            credits.push_back(match_letter_case(pair.credit, debits.front()));
        }
        Markers markers{debits, marks_only_credits ? credits : debits};
        markers.values.append_range(credits);
        if (has_both) {
            markers.values.append_range(placeholders);
        }
        return markers;
    }
    return std::nullopt;
}

template <class Predicate>
bool holds_in_all_rows(TypedSamples samples, Predicate predicate) {
    return std::ranges::all_of(samples, [&](const TypedSample& sample) {
        return std::ranges::all_of(std::views::iota(std::size_t{0}, sample.row_count),
                                   [&](std::size_t row) { return predicate(sample, row); });
    });
}

/// How far apart two columns are. A column to the right of `amount` is nearer than one to its left.
std::size_t get_column_distance(std::size_t amount, std::size_t other) {
    return other > amount ? 2 * (other - amount) - 1 : 2 * (amount - other);
}

/// Whether two headers share a word that says more than "amount" or "currency".
bool share_qualifier(const std::string& currency_header, const std::string& amount_header) {
    const std::vector<std::string> amount_words = split_words(amount_header);
    return std::ranges::any_of(split_words(currency_header), [&](const std::string& word) {
        return word.size() > 2 && !has_term(word, Term::currency) &&
               std::ranges::contains(amount_words, word);
    });
}

/// Whether a header such as "Amount (EUR)" fixes the currency of its column.
bool names_currency(const std::string& header) {
    return std::ranges::any_of(split_words(header),
                               [&](const std::string& word) {
                                   const std::string code = to_upper_case(word);
                                   return word.size() == 3
                                              ? header.contains(code) &&
                                                    header != to_upper_case(header) &&
                                                    find_currency(code) != nullptr
                                              : word.size() > 3 && is_currency_symbol(word);
                               }) ||
           std::ranges::any_of(std::array{"€", "£", "$", "¥", "円", "元"},
                               [&](std::string_view symbol) { return header.contains(symbol); });
}

std::optional<std::size_t> find_currency_column(const DraftModel& model, TypedSamples samples,
                                                std::size_t amount) {
    const ColumnModel& column = model.columns[amount];
    const std::string& header = column.evidence.header;
    const bool has_symbols =
        column.inferred.number_format && !column.inferred.number_format->symbols.empty();
    std::vector<std::size_t> candidates = select_columns(model, [](const ColumnModel& other) {
        return other.inferred.identifier_type == "currency";
    });
    std::erase_if(candidates, [&](std::size_t candidate) {
        const std::string& currency_header = model.columns[candidate].evidence.header;
        const bool qualifies_other_column =
            !share_qualifier(currency_header, header) &&
            std::ranges::any_of(model.columns, [&](const ColumnModel& other) {
                return other.is_amount_column() &&
                       share_qualifier(currency_header, other.evidence.header);
            });
        return (qualifies_other_column && !has_symbols) ||
               !holds_in_all_rows(samples, [&](const TypedSample& sample, std::size_t row) {
                   const std::string_view text = sample.columns[amount].texts[row];
                   const std::string code = to_upper_case(sample.columns[candidate].texts[row]);
                   const auto affixes = has_symbols ? find_affixes(text) : std::nullopt;
                   return text.empty() ||
                          (!code.empty() && (!affixes || affixes->symbol.empty() ||
                                             can_be_same_currency(affixes->symbol, code)));
               });
    });
    if (candidates.empty() || (names_currency(header) && !column.inferred.has_mixed_currencies)) {
        return std::nullopt;
    }
    // Files put the currency after each amount, or before each.
    std::ptrdiff_t preceding_count = 0;
    for (std::size_t index = 1; index < model.columns.size(); ++index) {
        const ColumnType& left = model.columns[index - 1].inferred;
        const ColumnType& right = model.columns[index].inferred;
        preceding_count += left.identifier_type == "currency" && right.type == Type::money ? 1 : 0;
        preceding_count -= right.identifier_type == "currency" && left.type == Type::money ? 1 : 0;
    }
    return std::ranges::min(candidates, {}, [&](std::size_t candidate) {
        return std::pair(!share_qualifier(model.columns[candidate].evidence.header, header),
                         preceding_count > 0 ? get_column_distance(candidate, amount)
                                             : get_column_distance(amount, candidate));
    });
}

void link_currency(ColumnModel& column, const ColumnModel& currency, TypedSamples samples,
                   std::size_t amount_index, std::size_t currency_index) {
    column.links.push_back(
        make_table_setting("currency", {make_text_setting("column", currency.name)}));
    int max_scale = 0;
    bool fits_minor_units = true;
    for (const TypedSample& sample : samples) {
        for (std::size_t row = 0; row < sample.row_count; ++row) {
            const Currency* unit =
                find_currency(to_upper_case(sample.columns[currency_index].texts[row]));
            const auto& format = column.inferred.number_format;
            const std::string_view text = sample.columns[amount_index].texts[row];
            const auto number = format ? parse_number(text, *format) : std::nullopt;
            const int scale = number ? number->scale : 0;
            max_scale = std::max(max_scale, scale);
            fits_minor_units =
                fits_minor_units && (unit == nullptr || scale <= unit->minor_units.value_or(0));
        }
    }
    if (!fits_minor_units && find_setting(column.inferred.settings, "scale") == nullptr) {
        // Without `scale`, the currency's own would apply.
        constexpr int max_declared_scale = 28;
        column.links.push_back(make_integer_setting(
            "scale", column.inferred.type == Type::money
                         ? 2
                         : std::min(std::max(2 * max_scale, 8), max_declared_scale)));
    }
}

} // namespace

void propose_signs(DraftModel& model, std::span<TypedSample> samples) {
    for (const std::size_t marker : select_columns(model, find_markers)) {
        const Markers markers = find_markers(model.columns[marker]).value_or(Markers{});
        std::vector<std::size_t> amounts = select_columns(model, [](const ColumnModel& column) {
            return column.is_amount_column() && find_setting(column.links, "sign") == nullptr &&
                   !has_term(column.evidence.header, Term::unit_value) &&
                   !has_term(column.evidence.header, Term::quantity);
        });
        // The amount is in every marked row, and a balance has only the marker that is beside it.
        std::erase_if(amounts, [&](std::size_t amount) {
            const ColumnEvidence& evidence = model.columns[amount].evidence;
            return 10 * evidence.profile.filled_count <
                       9 * model.columns[marker].evidence.profile.filled_count ||
                   (has_term(evidence.header, Term::balance) && marker != amount + 1) ||
                   has_term(evidence.header, Term::debit) !=
                       has_term(evidence.header, Term::credit);
        });
        if (amounts.empty()) {
            continue;
        }
        const std::size_t amount = std::ranges::min(amounts, {}, [&](std::size_t index) {
            return std::pair(marker != index + 1 &&
                                 !has_term(model.columns[index].evidence.header, Term::amount),
                             get_column_distance(index, marker));
        });
        ColumnModel& column = model.columns[amount];
        std::uint64_t signed_count = 0;
        bool has_plus = false; // which says less than a marker does
        for (const auto& [shape, shape_profile] : column.evidence.profile.shapes) {
            if (parse_common_number(shape)) {
                const bool is_signed =
                    shape.find_first_of("-(DC") != std::string::npos || shape.contains("\u2212");
                signed_count += is_signed ? shape_profile.count : 0;
                has_plus = has_plus || shape.contains('+');
            }
        }
        for (const auto& [shape, count] : column.evidence.profile.number_shapes) {
            signed_count += shape.starts_with('-') ? count : 0;
        }
        if (signed_count > 0) {
            continue;
        }
        Settings sign = {make_text_setting("column", model.columns[marker].name),
                         make_list_setting("negative", markers.negatives)};
        if (has_plus) {
            sign.push_back(make_flag_setting("allow_signed"));
        }
        column.links.push_back(make_table_setting("sign", std::move(sign)));
        model.columns[marker].inferred = {
            .settings = {make_list_setting("values", markers.values)}};
        for (TypedSample& sample : samples) {
            for (std::size_t row = 0; row < sample.row_count; ++row) {
                auto& number = sample.columns[amount].numbers[row];
                if (number &&
                    std::ranges::contains(markers.negatives, sample.columns[marker].texts[row])) {
                    number = -*number;
                }
            }
        }
    }
}

void propose_currencies(DraftModel& model, TypedSamples samples) {
    for (std::size_t index = 0; index < model.columns.size(); ++index) {
        ColumnModel& column = model.columns[index];
        const bool is_mixed = column.inferred.has_mixed_currencies;
        const bool is_sum_of_money =
            column.inferred.type == Type::money ||
            (column.inferred.type == Type::decimal && has_money_name(column.evidence.header) &&
             !has_term(column.evidence.header, Term::unit_value));
        const auto currency = (is_sum_of_money || is_mixed) && column.evidence.count_values() > 0
                                  ? find_currency_column(model, samples, index)
                                  : std::nullopt;
        if (currency) {
            ColumnModel& codes = model.columns[*currency];
            const auto& counts = codes.evidence.profile.value_counts;
            if (counts.size() != 1) {
                link_currency(column, codes, samples, index, *currency);
            } else if (codes.inferred.settings.empty() && codes.evidence.profile.blank_count == 0) {
                codes.inferred.settings = {
                    make_list_setting("values", {&counts.begin()->first, 1})};
                codes.notes.emplace_back(
                    "For several currencies, delete values and give each amount a currency key.");
            }
        } else if (is_mixed) {
            column.inferred = {
                .notes = {"These amounts are in several currencies, and no column names "
                          "the currency, so they are checked only as text."}};
            column.links.clear();
        }
    }
}

} // namespace rowcall

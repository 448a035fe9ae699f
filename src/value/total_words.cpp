#include "value/total_words.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <unordered_map>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

enum class WordRole : std::uint8_t { other, qualifier, connector, ambiguous, total, subtotal };

/// Case-folded words, separated by spaces.
struct LanguageWords {
    std::string_view total;
    std::string_view subtotal;
    std::string_view ambiguous;  ///< also names or ordinary nouns
    std::string_view qualifiers; ///< make a subtotal label of a total word: "grand total"
    std::string_view connectors; ///< join a total word to its subject: "total for East"
};

// clang-format off
constexpr LanguageWords total_word_list[] = {
    // English
    {"total totals", "subtotal subtotals grandtotal", "sum", "grand sub", "for of"},
    // German
    {"summe summen gesamt insgesamt gesamtbetrag",
     "zwischensumme gesamtsumme endsumme teilsumme zwischentotal gesamttotal gesamtergebnis teilergebnis",
     "ergebnis", "", "für der"},
    // French
    {"totaux", "", "somme", "sous général", "de des du"},
    // Spanish and Portuguese
    {"totales totais", "subtotales subtotais", "suma sumas soma", "gran general geral parcial", "del do da"},
    // Italian
    {"totale totali", "subtotale", "somma", "complessivo generale parziale", "di"},
    // Dutch
    {"totaal totalen", "subtotaal eindtotaal tussentotaal", "som", "algemeen", "van"},
    // Polish
    {"razem ogółem łącznie", "podsuma", "podsumowanie", "końcowa częściowa całkowita", "dla"},
    // Russian
    {"итого итог итоги всего", "подытог подитог", "сумма", "общий промежуточный", "по за"},
    // Chinese, simplified and traditional
    {"合计 共计 汇总 总额 共計 總額", "小计 总计 總計", "累计 总和 總和", "", ""},
    // Japanese
    {"合計 集計 総額", "総合計 小計 総計", "累計 計", "", ""},
    // Korean
    {"합계", "소계 총계", "", "", ""},
    // Swedish, Norwegian, Finnish, Czech, Hungarian and Turkish
    {"totalt yhteensä celkem összesen toplam", "delsumma delsum mezisoučet", "summa", "", ""},
};
// clang-format on

/// German and Dutch form compounds with these: "Monatssumme", "Maandtotaal".
constexpr std::string_view compound_suffixes[] = {"summe", "totaal"};

/// The lead bytes of U+3000 to U+9FFF, whose scripts have no spaces between words.
constexpr bool is_ideograph_start(char byte) {
    return static_cast<unsigned char>(byte) >= 0xE3 && static_cast<unsigned char>(byte) <= 0xE9;
}

std::vector<std::string_view> split_words(std::string_view text) {
    const auto to_view = [](const auto& word) {
        return std::string_view(word.begin(), word.end());
    };
    return text | std::views::split(' ') | std::views::transform(to_view) |
           std::ranges::to<std::vector>();
}

const std::unordered_map<std::string_view, WordRole>& get_word_roles() {
    static const auto roles = [] {
        std::unordered_map<std::string_view, WordRole> all;
        const auto add_words = [&](std::string_view words, WordRole role) {
            for (const std::string_view word : split_words(words)) {
                all.emplace(word, role);
            }
        };
        for (const LanguageWords& language : total_word_list) {
            add_words(language.total, WordRole::total);
            add_words(language.subtotal, WordRole::subtotal);
            add_words(language.ambiguous, WordRole::ambiguous);
            add_words(language.qualifiers, WordRole::qualifier);
            add_words(language.connectors, WordRole::connector);
        }
        return all;
    }();
    return roles;
}

WordRole get_word_role(std::string_view word) {
    if (const auto found = get_word_roles().find(word); found != get_word_roles().end()) {
        return found->second;
    }
    const auto is_suffix = [&](std::string_view suffix) { return word.ends_with(suffix); };
    return std::ranges::any_of(compound_suffixes, is_suffix) ? WordRole::ambiguous
                                                             : WordRole::other;
}

/// The size of the listed word of two or three ideographs that starts `text`; 0 if there is none.
std::size_t match_ideographic_word(std::string_view text) {
    for (const std::size_t size : {std::size_t{9}, std::size_t{6}}) {
        if (text.size() >= size && get_word_roles().contains(text.substr(0, size))) {
            return size;
        }
    }
    return 0;
}

/// Removes one punctuation or space character from the start of `text`, if there is one.
bool consume_separator(std::string_view& text) {
    constexpr std::string_view wide_separators[] = {"\u3000", "：", "（", "）",
                                                    "【",     "】", "–",  "—"};
    const char byte = text.front();
    if (static_cast<unsigned char>(byte) >= 0x80) {
        return std::ranges::any_of(wide_separators, [&](std::string_view separator) {
            return consume_prefix(text, separator);
        });
    }
    const bool is_separator = (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
    text.remove_prefix(is_separator ? 1 : 0);
    return is_separator;
}

} // namespace

std::string normalize_words(std::string_view text) {
    const std::string folded = fold_name(text);
    std::string words;
    const auto end_word = [&] { words += words.empty() || words.ends_with(' ') ? "" : " "; };
    for (std::string_view rest = folded; !rest.empty();) {
        if (consume_separator(rest)) {
            end_word();
            continue;
        }
        const std::size_t size =
            is_ideograph_start(rest.front()) ? match_ideographic_word(rest) : 0;
        if (size == 0) {
            words += rest.front();
        } else {
            end_word();
            words += rest.substr(0, size);
            end_word();
        }
        rest.remove_prefix(std::max<std::size_t>(size, 1));
    }
    words.resize(words.size() - (words.ends_with(' ') ? 1 : 0));
    return words;
}

std::string normalize_label(std::string_view text) {
    text = trim(text);
    text.remove_suffix(text.ends_with(':') ? 1 : 0);
    return fold_name(text);
}

TotalWord classify_total_word(std::string_view text) {
    const std::string words = normalize_words(text);
    WordRole strongest = WordRole::other;
    bool has_qualifier = false;
    bool has_other_word = false;
    for (const std::string_view word : split_words(words)) {
        const WordRole role = get_word_role(word);
        strongest = std::max(strongest, role);
        has_qualifier = has_qualifier || role == WordRole::qualifier;
        has_other_word = has_other_word || role == WordRole::other || role == WordRole::connector;
    }
    if (strongest < WordRole::ambiguous) {
        return TotalWord::none;
    }
    if (has_other_word) {
        return TotalWord::contained;
    }
    if (has_qualifier || strongest == WordRole::subtotal) {
        return TotalWord::subtotal;
    }
    return strongest == WordRole::total ? TotalWord::alone : TotalWord::ambiguous;
}

std::vector<std::string> find_total_subjects(std::string_view text) {
    const std::string normalized = normalize_words(text);
    const std::vector<std::string_view> words = split_words(normalized);
    std::vector<std::string> subjects;
    const auto add_subject = [&](std::size_t first, std::size_t last) {
        subjects.emplace_back(words[first].begin(), words[last].end());
    };
    if (words.size() > 1 && get_word_role(words.front()) >= WordRole::ambiguous) {
        add_subject(1, words.size() - 1);
        if (words.size() > 2 && get_word_role(words[1]) == WordRole::connector) {
            add_subject(2, words.size() - 1);
        }
    }
    if (words.size() > 1 && get_word_role(words.back()) >= WordRole::ambiguous) {
        add_subject(0, words.size() - 2);
    }
    return subjects;
}

// Qualifiers are left out: a label that has one also starts or ends with a total word.
TotalWordFilter::TotalWordFilter() {
    const auto insert_word = [&](const std::string& word) {
        for (const std::string& start : {word + ' ', word + ':', word + '-'}) {
            insert_edge(starts_, std::string_view(start).substr(0, edge_size));
        }
        for (const std::string& end : {' ' + word, word + ':'}) {
            insert_edge(ends_, std::string_view(end).substr(end.size() - edge_size));
        }
    };
    for (const auto& [word, role] : get_word_roles()) {
        if (role >= WordRole::ambiguous) {
            std::string_view rest = word;
            consume_character(rest);
            insert_word(std::string(word));
            insert_word(to_upper_case(word));
            insert_word(to_upper_case(word.substr(0, word.size() - rest.size())).append(rest));
        }
    }
}

void TotalWordFilter::insert_edge(BitSet& set, std::string_view edge) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, edge.data(), edge_size);
    set[hash_bytes(bytes) / 32] |= 1U << hash_bytes(bytes) % 32;
}

const TotalWordFilter& get_total_word_filter() {
    static const TotalWordFilter filter;
    return filter;
}

} // namespace rowcall

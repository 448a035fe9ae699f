#include "value/cell_format.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>

#include "text/text.hpp"
#include "value/cell_format_lexer.hpp"
#include "value/currency_symbol.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

using TokenKind = FormatToken::Kind;

bool is_date_token(const FormatToken& token) {
    return std::ranges::contains(
        std::array{TokenKind::year, TokenKind::month, TokenKind::day, TokenKind::weekday,
                   TokenKind::hour, TokenKind::second, TokenKind::elapsed, TokenKind::meridiem},
        token.kind);
}

bool is_number_token(const FormatToken& token) {
    return token.kind == TokenKind::digit || token.kind == TokenKind::general;
}

/// Some writers leave letters unquoted, as in `USD 0.00`, so a date letter alone does not decide.
bool is_date_section(std::span<const FormatToken> tokens) {
    bool has_date_token = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const bool precedes_decimals = index + 2 < tokens.size() &&
                                       tokens[index + 1].kind == TokenKind::point &&
                                       tokens[index + 2].kind == TokenKind::digit;
        if (is_number_token(tokens[index]) &&
            (!has_date_token || tokens[index].text != "0" || precedes_decimals)) {
            return false;
        }
        has_date_token = has_date_token || is_date_token(tokens[index]);
    }
    return has_date_token;
}

/// An m is minutes directly after hours or before seconds.
void resolve_minutes(std::vector<FormatToken>& tokens) {
    const auto get_letter = [](const FormatToken* token) { return to_ascii_lower(token->text[0]); };
    const auto fields = tokens | std::views::filter(is_date_token) |
                        std::views::transform([](FormatToken& token) { return &token; }) |
                        std::ranges::to<std::vector>();
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (fields[index]->kind == TokenKind::month && fields[index]->text.size() <= 2 &&
            ((index > 0 && get_letter(fields[index - 1]) == 'h') ||
             (index + 1 < fields.size() && get_letter(fields[index + 1]) == 's'))) {
            fields[index]->kind = TokenKind::minute;
        }
    }
}

void resolve_date_section(FormatSection& section) {
    resolve_minutes(section.tokens);
    std::vector<FormatToken> resolved;
    for (FormatToken& token : section.tokens) {
        const TokenKind previous = resolved.empty() ? TokenKind::literal : resolved.back().kind;
        if (token.kind == TokenKind::digit && previous == TokenKind::subsecond) {
            resolved.back().text += token.text;
            continue;
        }
        if (token.kind == TokenKind::digit && previous == TokenKind::point) {
            token.kind = TokenKind::subsecond;
        } else if (token.kind == TokenKind::day && token.text.size() > 2) {
            token.kind = TokenKind::weekday;
        } else if (token.kind == TokenKind::era && to_ascii_lower(token.text[0]) != 'g') {
            token = {TokenKind::year, "yyyy"}; // the year of another calendar
        }
        resolved.push_back(std::move(token));
    }
    section.tokens = std::move(resolved);
    section.currency.clear();
    using enum FormatSection::Category;
    const bool has_date = std::ranges::any_of(
        std::array{TokenKind::year, TokenKind::month, TokenKind::day, TokenKind::weekday},
        [&](TokenKind kind) { return section.has(kind); });
    section.category = section.has(TokenKind::elapsed) ? duration : has_date ? date : time;
}

/// A comma between digits turns grouping on, and one after digits divides by 1,000.
void resolve_number_tokens(FormatSection& section) {
    std::vector<FormatToken> resolved;
    bool has_point = false;
    bool has_operator = false;
    for (std::size_t index = 0; index < section.tokens.size(); ++index) {
        FormatToken token = section.tokens[index];
        const auto following = std::span(section.tokens).subspan(index + 1);
        const bool follows_digit = !resolved.empty() && resolved.back().kind == TokenKind::digit;
        const bool precedes_digit = !following.empty() && following[0].kind == TokenKind::digit;
        bool is_literal = false;
        switch (token.kind) {
        case TokenKind::comma:
            if (follows_digit) {
                section.has_grouping = section.has_grouping || precedes_digit;
                section.thousands_count += precedes_digit ? 0 : 1;
                continue;
            }
            is_literal = true;
            break;
        case TokenKind::point:
            is_literal = has_point || has_operator || (!follows_digit && !precedes_digit);
            has_point = has_point || !is_literal;
            break;
        case TokenKind::slash:
            is_literal = has_point || has_operator || !follows_digit || following.empty() ||
                         (!precedes_digit && !is_digit(following[0].text[0]));
            has_operator = has_operator || !is_literal;
            break;
        case TokenKind::exponent: is_literal = std::exchange(has_operator, true); break;
        case TokenKind::percent: ++section.percent_count; break;
        default: is_literal = !is_number_token(token) && token.kind != TokenKind::text;
        }
        token.kind = is_literal ? TokenKind::literal : token.kind;
        resolved.push_back(std::move(token));
    }
    section.tokens = std::move(resolved);
}

/// The literal text before the first digit, between the digits, and after the last.
struct SectionLiterals {
    std::string prefix;
    std::string infix;
    std::string suffix;
};

SectionLiterals collect_literals(const FormatSection& section) {
    SectionLiterals literals;
    bool is_past_digit = false;
    for (const FormatToken& token : section.tokens) {
        if (is_number_token(token)) {
            is_past_digit = true;
            literals.infix += std::exchange(literals.suffix, {});
        } else if (token.kind == TokenKind::literal) {
            (is_past_digit ? literals.suffix : literals.prefix) += token.text;
        }
    }
    return literals;
}

std::optional<SignMark> parse_sign_word(std::string_view word) {
    const auto is_word = [&](std::string_view name) {
        return equal_ignoring_ascii_case(word, name);
    };
    if (std::ranges::any_of(std::array{"dr", "dr.", "debit"}, is_word)) {
        return SignMark::debit;
    }
    if (std::ranges::any_of(std::array{"cr", "cr.", "credit"}, is_word)) {
        return SignMark::credit;
    }
    return std::nullopt;
}

/// Stores the currency and sign word of `affix` in `section`. Returns the rest, without padding.
std::string consume_affix_words(std::string_view affix, FormatSection& section) {
    constexpr std::string_view separators = "-+()/";
    std::string rest;
    for (affix = trim(affix); !affix.empty(); affix = trim(affix)) {
        std::size_t size = 0;
        while (size < affix.size() && !separators.contains(affix[size]) &&
               get_leading_padding_size(affix.substr(size)) == 0) {
            ++size;
        }
        const std::string_view word = affix.substr(0, std::max<std::size_t>(size, 1));
        affix.remove_prefix(word.size());
        // After a scaled number, Cr is the Indian crore.
        if (const auto mark = parse_sign_word(word); mark && section.thousands_count == 0) {
            section.sign_mark = *mark;
        } else if (section.currency.empty() && is_currency_symbol(word)) {
            section.currency = word;
        } else if (word != section.currency) {
            rest += word == "\u2212" ? "-" : word;
        }
    }
    return rest;
}

/// Finds the currency and the sign. Returns whether the section displays an identifier.
bool resolve_affixes(FormatSection& section) {
    if (std::ranges::none_of(section.tokens, is_number_token)) {
        return false;
    }
    const SectionLiterals literals = collect_literals(section);
    const std::string prefix = consume_affix_words(literals.prefix, section);
    const std::string suffix = consume_affix_words(literals.suffix, section);
    // Separators between digits are those of a code, unless they group: #\ ##0 or ##\,##\,##0.
    const bool has_code_separator =
        literals.infix.find_first_not_of(" ,.'\u00A0") != std::string::npos;
    if (section.sign_mark == SignMark::none && !has_code_separator) {
        if (prefix == "(" && suffix.contains(')')) {
            section.sign_mark = SignMark::brackets;
        } else if (prefix == "-" && suffix != "-") {
            section.sign_mark = SignMark::minus;
        } else if (prefix.empty() && suffix == "-") {
            section.sign_mark = SignMark::trailing_minus;
        }
    }
    auto digits = section.tokens | std::views::filter([](const auto& token) {
                      return token.kind == TokenKind::digit;
                  });
    const bool has_leading_zero = std::ranges::distance(digits) > 1 && digits.front().text == "0";
    const bool has_letter_prefix = std::ranges::any_of(
        prefix, [](char c) { return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z'; });
    const bool is_quantity =
        section.has_grouping || !section.currency.empty() || section.sign_mark != SignMark::none ||
        std::ranges::any_of(
            std::array{TokenKind::point, TokenKind::percent, TokenKind::slash, TokenKind::exponent},
            [&](TokenKind kind) { return section.has(kind); });
    return !is_quantity && (has_leading_zero || has_letter_prefix || has_code_separator);
}

/// Gives the first two sections their implicit conditions. A section that only negative numbers
/// reach writes its own sign.
void resolve_conditions(std::vector<FormatSection>& sections) {
    if (sections.size() == 1) {
        return;
    }
    auto& first = sections[0].condition;
    auto& second = sections[1].condition;
    if (!first) {
        first = {.accepts_equal = sections.size() == 2 && !second, .accepts_greater = true};
    }
    if (!second && sections.size() > 2) {
        second = {.accepts_less = true};
    }
    for (FormatSection& section : std::span(sections).first(2)) {
        const auto& condition = section.condition;
        section.shows_minus = condition ? condition->accepts_greater ||
                                              condition->limit.units > 0 || condition->accepts({})
                                        : !first->accepts_greater || first->limit.units > 0;
    }
}

} // namespace

bool FormatSection::Condition::accepts(const Decimal& value) const {
    const std::weak_ordering order = value <=> limit;
    return std::is_lt(order) ? accepts_less : std::is_eq(order) ? accepts_equal : accepts_greater;
}

bool FormatSection::has(FormatToken::Kind kind) const {
    return std::ranges::contains(tokens, kind, &FormatToken::kind);
}

CellFormat::CellFormat(std::string code)
    : code_(std::move(code)), sections_(tokenize_format(code_)) {
    constexpr std::size_t max_number_sections = 3;
    if (FormatSection& last = sections_.back(); last.has(TokenKind::text)) {
        if (!trim(collect_literals(last).prefix).empty()) {
            text_section_ = std::move(last);
        }
        sections_.pop_back();
    }
    if (sections_.empty() || code_.empty()) {
        sections_ = tokenize_format("General");
    }
    sections_.resize(std::min(sections_.size(), max_number_sections));
    for (FormatSection& section : sections_) {
        if (is_date_section(section.tokens)) {
            resolve_date_section(section);
        } else {
            resolve_number_tokens(section);
            is_identifier_ = resolve_affixes(section) || is_identifier_;
        }
    }
    resolve_conditions(sections_);
}

const FormatSection& CellFormat::select_section(const Decimal& value) const {
    for (const FormatSection& section : sections_) {
        if (!section.condition || section.condition->accepts(value)) {
            return section;
        }
    }
    static const FormatSection general = tokenize_format("General").front();
    return general;
}

const FormatSection* CellFormat::find_date_section() const {
    const auto found = std::ranges::find_if(sections_, [](const FormatSection& section) {
        return section.category != FormatSection::Category::number;
    });
    return found == sections_.end() ? nullptr : &*found;
}

bool CellFormat::is_general() const {
    return sections_.size() == 1 && sections_[0].tokens.size() == 1 &&
           sections_[0].has(TokenKind::general);
}

std::string_view get_builtin_format_code(unsigned id) {
    struct BuiltinFormat {
        std::vector<unsigned> ids;
        std::string_view code;
    };
    // A format that depends on the reader's locale is given in a neutral form: ISO 8601 for 14, 22
    // and the East Asian dates, and no symbol for the currency formats 5 to 8, 42 and 44. The ids
    // from 59 are Thai.
    static const BuiltinFormat formats[] = {
        {{1, 59}, "0"},
        {{2, 60}, "0.00"},
        {{3, 61}, "#,##0"},
        {{4, 62}, "#,##0.00"},
        {{9, 67}, "0%"},
        {{10, 68}, "0.00%"},
        {{11}, "0.00E+00"},
        {{12, 69}, "# ?/?"},
        {{13, 70}, "# ?\?/??"},
        {{14, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 81},
         "yyyy-mm-dd"},
        {{15, 72}, "d-mmm-yy"},
        {{16, 73}, "d-mmm"},
        {{17, 74}, "mmm-yy"},
        {{18}, "h:mm AM/PM"},
        {{19}, "h:mm:ss AM/PM"},
        {{20, 32, 75}, "h:mm"},
        {{21, 33, 76}, "h:mm:ss"},
        {{22, 77}, "yyyy-mm-dd hh:mm"},
        {{5, 37, 41, 42}, "#,##0 ;(#,##0)"},
        {{6, 38}, "#,##0 ;[Red](#,##0)"},
        {{7, 39, 43, 44}, "#,##0.00;(#,##0.00)"},
        {{8, 40}, "#,##0.00;[Red](#,##0.00)"},
        {{45, 78}, "mm:ss"},
        {{46, 79}, "[h]:mm:ss"},
        {{47, 80}, "mm:ss.0"},
        {{48}, "##0.0E+0"},
        {{49}, "@"}};
    for (const auto& [ids, code] : formats) {
        if (std::ranges::contains(ids, id)) {
            return code;
        }
    }
    return "General";
}

} // namespace rowcall

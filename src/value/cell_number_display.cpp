// Displays a number by the digit placeholders of a format section. All rounding is decimal.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "value/cell_display.hpp"
#include "value/digits.hpp"
#include "value/number.hpp"

namespace rowcall {
namespace {

using TokenSpan = std::span<const FormatToken>;

/// A magnitude of any size: `integer` has no leading zeros and `fraction` no trailing ones.
struct DigitString {
    std::string integer;
    std::string fraction;

    /// `digits` divided by 10 to the power of `scale`.
    DigitString(std::string digits, int scale) {
        digits.append(static_cast<std::size_t>(std::max(-scale, 0)), '0');
        const auto decimals = static_cast<std::size_t>(std::max(scale, 0));
        digits.insert(0, decimals - std::min(decimals, digits.size()), '0');
        integer = digits.substr(0, digits.size() - decimals);
        fraction = digits.substr(integer.size());
        integer.erase(0, integer.find_first_not_of('0'));
        fraction.erase(fraction.find_last_not_of('0') + 1);
    }

    bool is_zero() const { return integer.empty() && fraction.empty(); }

    /// A half is rounded up.
    DigitString round_to(std::size_t decimals) const {
        if (fraction.size() <= decimals) {
            return *this;
        }
        std::string digits = "0" + integer + fraction.substr(0, decimals);
        if (fraction[decimals] >= '5') {
            const std::size_t last = digits.find_last_not_of('9');
            ++digits[last];
            std::ranges::fill(digits | std::views::drop(last + 1), '0');
        }
        return {digits, static_cast<int>(decimals)};
    }
};

std::size_t count_placeholders(TokenSpan tokens) {
    return static_cast<std::size_t>(
        std::ranges::count(tokens, FormatToken::Kind::digit, &FormatToken::kind));
}

/// Removes and returns the tokens before the first of this `kind`.
TokenSpan consume_tokens_before(TokenSpan& tokens, FormatToken::Kind kind) {
    const TokenSpan before(tokens.begin(), std::ranges::find(tokens, kind, &FormatToken::kind));
    tokens = tokens.subspan(before.size());
    return before;
}

/// What a placeholder displays where the number has no digit.
std::string_view get_filler(const FormatToken& placeholder) {
    return placeholder.text == "0" ? "0" : placeholder.text == "?" ? " " : "";
}

/// Fills the placeholders from the right. The first takes all surplus `digits`. `appendix` follows
/// the last.
std::string format_integer_part(TokenSpan tokens, std::string_view digits, bool has_grouping,
                                std::string_view appendix = {}) {
    std::string text;
    std::size_t placeholders_left = count_placeholders(tokens);
    const auto append_digit = [&](char digit, std::size_t digits_after) {
        text += digit;
        text += has_grouping && digits_after > 0 && digits_after % 3 == 0 ? "," : "";
    };
    for (const FormatToken& token : tokens) {
        if (token.kind != FormatToken::Kind::digit) {
            text += token.text;
            continue;
        }
        --placeholders_left;
        if (digits.size() <= placeholders_left && token.text == "0") {
            append_digit('0', placeholders_left);
        } else if (digits.size() <= placeholders_left) {
            text += get_filler(token);
        }
        for (; digits.size() > placeholders_left; digits.remove_prefix(1)) {
            append_digit(digits.front(), digits.size() - 1);
        }
        text += placeholders_left == 0 ? appendix : "";
    }
    return text;
}

/// `tokens` start with the point. Fills the placeholders from the left; the last takes all surplus
/// `digits`.
std::string format_fraction_part(TokenSpan tokens, std::string_view digits) {
    std::string text;
    std::size_t placeholders_left = count_placeholders(tokens);
    for (const FormatToken& token : tokens) {
        const bool is_placeholder = token.kind == FormatToken::Kind::digit;
        placeholders_left -= is_placeholder ? 1 : 0;
        const std::string_view filled = digits.substr(0, placeholders_left == 0 ? digits.size()
                                                         : is_placeholder       ? 1
                                                                                : 0);
        digits.remove_prefix(filled.size());
        text += !is_placeholder  ? std::string_view(token.text)
                : filled.empty() ? get_filler(token)
                                 : "";
        text += filled;
    }
    return text;
}

std::string format_fixed(TokenSpan tokens, const DigitString& number, bool has_grouping) {
    const TokenSpan integer_tokens = consume_tokens_before(tokens, FormatToken::Kind::point);
    if (tokens.empty()) {
        return format_integer_part(integer_tokens, number.integer, has_grouping,
                                   number.fraction.empty() ? "" : "." + number.fraction);
    }
    std::string fraction = format_fraction_part(tokens, number.fraction);
    if (fraction.size() == 1 || !is_digit(fraction[1])) { // no decimals, so no point
        fraction.erase(0, number.fraction.empty() ? 1 : 0);
    }
    return format_integer_part(integer_tokens, number.integer, has_grouping) +
           (count_placeholders(integer_tokens) == 0 ? number.integer : "") + fraction;
}

DigitString round_for_display(const DigitString& number, TokenSpan tokens,
                              DisplayPrecision precision) {
    consume_tokens_before(tokens, FormatToken::Kind::point);
    return precision == DisplayPrecision::full ? number
                                               : number.round_to(count_placeholders(tokens));
}

/// With several integer placeholders, the exponent is a multiple of their count.
std::string format_scientific(TokenSpan tokens, const std::string& digits, int scale,
                              DisplayPrecision precision) {
    const TokenSpan mantissa_tokens = consume_tokens_before(tokens, FormatToken::Kind::exponent);
    TokenSpan rest = mantissa_tokens;
    const int step = std::max(
        static_cast<int>(count_placeholders(consume_tokens_before(rest, FormatToken::Kind::point))),
        1);
    int exponent = digits == "0" ? 0 : static_cast<int>(digits.size()) - 1 - scale;
    exponent -= (exponent % step + step) % step;
    DigitString mantissa =
        round_for_display({digits, scale + exponent}, mantissa_tokens, precision);
    if (std::cmp_greater(mantissa.integer.size(), step)) {
        mantissa = {mantissa.integer, step};
        exponent += step;
    }
    const std::string& marker = tokens.front().text;
    return format_fixed(mantissa_tokens, mantissa, false) + marker.front() +
           (exponent < 0           ? "-"
            : marker.back() == '+' ? "+"
                                   : "") +
           format_integer_part(tokens.subspan(1), std::to_string(std::abs(exponent)), false);
}

/// The smallest denominator up to `max_denominator` that approximates `value` best.
int find_denominator(double value, int max_denominator) {
    int best = 1;
    const auto get_error = [&](int denominator) {
        return std::abs(value - std::round(value * denominator) / denominator);
    };
    for (int denominator = 2; denominator <= max_denominator && get_error(best) > 0;
         ++denominator) {
        best = get_error(denominator) < get_error(best) - 1e-15 ? denominator : best;
    }
    return best;
}

/// Empty if `precision` is full and the fraction is not exact.
std::string format_vulgar_fraction(TokenSpan tokens, const DigitString& number,
                                   DisplayPrecision precision) {
    const TokenSpan before = consume_tokens_before(tokens, FormatToken::Kind::slash);
    std::size_t split = before.size();
    while (split > 0 && before[split - 1].kind == FormatToken::Kind::digit) {
        --split;
    }
    const TokenSpan whole_tokens = before.first(split);
    std::string pattern; // of the denominator: its digits, or placeholders
    for (tokens = tokens.subspan(1);
         !tokens.empty() &&
         (tokens[0].kind == FormatToken::Kind::digit || is_digit(tokens[0].text[0]));
         tokens = tokens.subspan(1)) {
        pattern += tokens[0].text;
    }
    int denominator = 0;
    std::from_chars(pattern.data(), pattern.data() + pattern.size(), denominator);
    // The conversions to double only choose what to display; no value is read from them.
    const double whole = std::stod("0" + number.integer.substr(0, max_digits));
    const double part = std::stod("0." + number.fraction.substr(0, spreadsheet_digits) + "0");
    if (denominator <= 0) {
        denominator = find_denominator(
            part, static_cast<int>(powers_of_ten[std::min<std::size_t>(pattern.size(), 3)]) - 1);
    }
    const double total = whole * denominator + std::round(part * denominator);
    if (precision == DisplayPrecision::full &&
        std::abs(part - std::round(part * denominator) / denominator) > 1e-12) {
        return {};
    }
    const bool has_whole = count_placeholders(whole_tokens) > 0;
    const double numerator = has_whole ? std::fmod(total, denominator) : total;
    const double shown_whole = (total - numerator) / denominator;
    std::string text = format_integer_part(
        whole_tokens, shown_whole > 0 || numerator == 0 ? fmt::format("{:.0f}", shown_whole) : "",
        false);
    if (numerator > 0 || !has_whole) {
        text += fmt::format(
            "{}/{}",
            format_integer_part(before.subspan(split), fmt::format("{:.0f}", numerator), false),
            denominator);
    }
    return text + format_integer_part(tokens, "", false);
}

} // namespace

std::string format_section_number(const FormatSection& section, const Decimal& value,
                                  DisplayPrecision precision) {
    using Kind = FormatToken::Kind;
    const std::string digits = Decimal{value.abs().units}.to_string();
    const int scale = value.scale - 2 * section.percent_count + 3 * section.thousands_count;
    DigitString number(digits, scale);
    std::string text;
    if (section.has(Kind::general)) {
        for (const FormatToken& token : section.tokens) {
            text += token.kind == Kind::general ? value.abs().to_string() : token.text;
        }
    } else if (section.has(Kind::exponent)) {
        text = format_scientific(section.tokens, digits, scale, precision);
    } else if (section.has(Kind::slash)) {
        text = format_vulgar_fraction(section.tokens, number, precision);
    } else {
        number = round_for_display(number, section.tokens, precision);
        text = format_fixed(section.tokens, number, section.has_grouping);
    }
    const std::string_view trimmed = trim(text);
    const bool has_minus = value.units < 0 && section.shows_minus && !number.is_zero();
    return (has_minus && !trimmed.empty() ? "-" : "") + std::string(trimmed);
}

} // namespace rowcall

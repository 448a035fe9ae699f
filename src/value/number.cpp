#include "value/number.hpp"

#include <algorithm>
#include <charconv>

#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::string_view unicode_minus = "\u2212";
constexpr int max_decimals = 400; // beyond the smallest number that a spreadsheet stores

/// Reads from left to right:  ( symbol sign symbol  DIGITS  symbol ) symbol sign symbol
/// with at most one sign and one symbol in all.
class NumberParser {
public:
    NumberParser(std::string_view text, const NumberFormat& format)
        : rest_(text), format_(format) {}

    std::optional<Decimal> read() {
        if (rest_.empty() || !is_digit(rest_.front())) {
            read_prefix();
        }
        if (!read_digits() || (format_.exponent && !read_exponent())) {
            return std::nullopt;
        }
        if (!rest_.empty()) {
            read_suffix();
        }
        const int decimals = format_.scale.value_or(max_decimals);
        if (!rest_.empty() || in_brackets_ || number_.scale > decimals) {
            return std::nullopt;
        }
        return negative_ ? -number_ : number_;
    }

private:
    bool consume(std::string_view word) { return consume_prefix(rest_, word); }

    void skip_space() {
        if (!rest_.empty() && rest_.front() != '\t') {
            rest_.remove_prefix(get_leading_padding_size(rest_));
        }
    }

    /// Consumes `word` and the space between it and the digits, if there is one.
    bool consume_affix(std::string_view word) {
        const std::string_view before = rest_;
        if (past_digits_) {
            skip_space();
        }
        if (!consume(word)) {
            rest_ = before;
            return false;
        }
        if (!past_digits_) {
            skip_space();
        }
        return true;
    }

    void consume_symbol() {
        for (const std::string& symbol : format_.symbols) { // longest first
            has_symbol_ = has_symbol_ || consume_affix(symbol);
        }
    }

    void consume_sign(bool allowed, std::string_view word, bool negative) {
        if (allowed && !has_sign_ && consume_affix(word)) {
            has_sign_ = true;
            negative_ = negative;
        }
    }

    void read_prefix() {
        consume_symbol();
        consume_sign(format_.negative.brackets, "(", true);
        in_brackets_ = has_sign_;
        consume_sign(format_.negative.minus, "-", true);
        consume_sign(format_.negative.unicode_minus, unicode_minus, true);
        consume_sign(true, "+", false);
        consume_symbol();
    }

    void read_suffix() {
        past_digits_ = true;
        const Negatives& negative = format_.negative;
        consume_symbol();
        in_brackets_ = in_brackets_ && !consume_affix(")");
        consume_sign(negative.trailing_minus, "-", true);
        consume_sign(negative.trailing_minus, "+", false);
        if (negative.dr || negative.cr) {
            for (const std::string_view debit : {"DR", "Dr", "dr"}) {
                consume_sign(true, debit, negative.dr);
            }
            for (const std::string_view credit : {"CR", "Cr", "cr"}) {
                consume_sign(true, credit, negative.cr);
            }
        }
        consume_symbol();
    }

    /// Adds a run of digits to the number, and returns its length.
    std::size_t consume_digit_run() {
        std::size_t length = 0;
        for (; length < rest_.size() && is_digit(rest_[length]); ++length) {
            too_long_ = too_long_ || number_.units >= powers_of_ten[max_digits - 1];
            number_.units = too_long_ ? 0 : number_.units * 10 + (rest_[length] - '0');
        }
        rest_.remove_prefix(length);
        return length;
    }

    /// Consumes a group separator if a digit follows it; a space may also lead to a symbol.
    bool consume_group_separator() {
        const std::string_view before = rest_;
        if (format_.grouping == " ") {
            skip_space();
        } else {
            consume(format_.grouping);
        }
        if (rest_.empty() || !is_digit(rest_.front())) {
            rest_ = before;
        }
        return rest_.size() != before.size();
    }

    bool read_groups(std::size_t first_group, bool leading_zero) {
        const std::size_t inner = format_.indian_groups ? 2 : 3;
        if (!consume_group_separator()) {
            return true;
        }
        if (first_group == 0 || first_group > inner || leading_zero) {
            return false;
        }
        std::size_t group = consume_digit_run();
        for (; consume_group_separator(); group = consume_digit_run()) {
            if (group != inner) {
                return false;
            }
        }
        return group == 3;
    }

    bool read_digits() {
        const bool leading_zero = rest_.starts_with('0');
        const std::size_t whole = consume_digit_run();
        if (!format_.grouping.empty() && !read_groups(whole, leading_zero)) {
            return false;
        }
        if (!consume(format_.decimal)) {
            return whole > 0 && !too_long_;
        }
        const std::size_t decimals = consume_digit_run();
        number_.scale = static_cast<int>(decimals);
        return decimals > 0 && !too_long_;
    }

    bool read_exponent() {
        if (!consume("e") && !consume("E")) {
            return true;
        }
        const bool down = !consume("+") && consume("-");
        unsigned power = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), power);
        if (error != std::errc() || power > max_decimals) {
            return false;
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        if (down) {
            number_.scale += static_cast<int>(power);
            return true;
        }
        number_ = number_.widen(static_cast<int>(power));
        if (number_.overflowed() || number_.units >= powers_of_ten[max_digits]) {
            return false;
        }
        number_.scale -= static_cast<int>(power);
        return true;
    }

    std::string_view rest_;
    const NumberFormat& format_;
    Decimal number_;
    bool negative_ = false;
    bool has_sign_ = false;
    bool has_symbol_ = false;
    bool in_brackets_ = false;
    bool past_digits_ = false;
    bool too_long_ = false;
};

std::string with_sign(const std::string& digits, const Negatives& negative) {
    if (negative.minus || negative.unicode_minus) {
        return std::string(negative.minus ? "-" : unicode_minus) + digits;
    }
    if (negative.brackets) {
        return "(" + digits + ")";
    }
    if (negative.dr || negative.cr) {
        return digits + (negative.dr ? " DR" : " CR");
    }
    return digits + "-";
}

} // namespace

std::optional<Decimal> parse_number(std::string_view text, const NumberFormat& format) {
    return NumberParser(text, format).read();
}

std::optional<Decimal> parse_plain_number(std::string_view text) {
    static const NumberFormat plain{.exponent = true};
    return parse_number(text, plain);
}

std::string format_number(const Decimal& number, const NumberFormat& format) {
    std::string text = number.abs().to_string();
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
        text.replace(point, 1, format.decimal);
    }
    return number.units < 0 ? with_sign(text, format.negative) : text;
}

} // namespace rowcall

// Reads text in a DateFormat. date::parse is not used: it takes "05-01-2026" as the year 5.
#include <algorithm>
#include <array>

#include "text/text.hpp"
#include "value/date_format.hpp"
#include "value/digits.hpp"

namespace rowcall {

class DateFormat::Parser {
public:
    Parser(const DateFormat& format, std::string_view text) : format_(format), rest_(text) {
        number(Part::year) = format.context_.year.value_or(0);
        number(Part::month) = number(Part::day) = 1; // for a partial format
        if (format.context_.has_twelve_hour_clock) {
            afternoon_ = false;
        }
    }

    std::optional<DateTime> read() {
        for (const Token& token : format_.tokens_) {
            if (!consume(token)) {
                return std::nullopt;
            }
        }
        if (format_.takes_year_from_first_day_) {
            const Day first_day = format_.context_.first_day.value_or(0);
            const int year = get_year(first_day);
            number(Part::year) = make_day(year, number(Part::month), number(Part::day)) < first_day
                                     ? year + 1
                                     : year;
        }
        int hour = number(Part::hour);
        if (afternoon_) {
            hour = hour >= 1 && hour <= 12 ? hour % 12 + (*afternoon_ ? 12 : 0) : 24;
        }
        if (!rest_.empty() || hour > 23 || number(Part::minute) > 59 || number(Part::second) > 59 ||
            !is_real_day(number(Part::year), number(Part::month), number(Part::day))) {
            return std::nullopt;
        }
        date_time_.day = make_day(number(Part::year), number(Part::month), number(Part::day));
        date_time_.second = (hour * 60 + number(Part::minute)) * 60 + number(Part::second);
        if (!weekday_.empty() &&
            !equal_ignoring_ascii_case(weekday_.substr(0, 3),
                                       get_weekday_name(date_time_.day).substr(0, 3))) {
            return std::nullopt;
        }
        return date_time_;
    }

private:
    int& number(Part part) { return numbers_[static_cast<std::size_t>(part)]; }

    bool consume(char c) { return consume_prefix(rest_, {&c, 1}); }

    bool consume(const Token& token) {
        if (token.part == Part::literal) {
            return consume(token.literal);
        }
        if (token.max_digit_count > 0) {
            return consume_number(token);
        }
        switch (token.part) {
        case Part::month_name: return consume_month_name();
        case Part::fraction: return consume_fraction();
        case Part::half_day: return consume_meridiem();
        case Part::offset: return consume_zone();
        case Part::weekday: return consume_weekday();
        case Part::remainder: rest_ = {}; return true;
        default: return consume_iso_time();
        }
    }

    std::size_t digits_ahead() const {
        return static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_digit) - rest_.begin());
    }

    bool consume_digits(std::size_t count, int& value) {
        if (rest_.size() < count) {
            return false;
        }
        int digits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_digit(rest_[i])) {
                return false;
            }
            digits = digits * 10 + (rest_[i] - '0');
        }
        value = digits;
        rest_.remove_prefix(count);
        return true;
    }

    bool consume_number(const Token& token) {
        const bool is_short =
            token.min_digit_count < token.max_digit_count &&
            digits_ahead() < std::size_t{token.max_digit_count} + token.digits_after;
        if (!consume_digits(is_short ? token.min_digit_count : token.max_digit_count,
                            number(token.part))) {
            return false;
        }
        if (token.part == Part::short_year) {
            number(Part::year) = number(token.part) + (number(token.part) >= 69 ? 1900 : 2000);
        }
        return true;
    }

    bool starts_with_word(std::string_view word) const {
        return !rest_.empty() && to_ascii_lower(rest_.front()) == to_ascii_lower(word.front()) &&
               equal_ignoring_ascii_case(rest_.substr(0, word.size()), word);
    }

    bool consume_month_name() {
        std::size_t longest = 0;
        for (const MonthName& name : format_.month_names_) {
            if (name.text.size() > longest && starts_with_word(name.text)) {
                longest = name.text.size();
                number(Part::month) = name.month;
            }
        }
        rest_.remove_prefix(longest);
        return longest > 0;
    }

    bool consume_fraction() {
        date_time_.fraction = rest_.substr(0, digits_ahead());
        rest_.remove_prefix(date_time_.fraction.size());
        return !date_time_.fraction.empty() && date_time_.fraction.size() <= fraction_digits;
    }

    bool consume_meridiem() {
        afternoon_ = starts_with_word("pm");
        if (!*afternoon_ && !starts_with_word("am")) {
            return false;
        }
        rest_.remove_prefix(2);
        return true;
    }

    bool consume_weekday() {
        const auto is_letter = [](char c) {
            return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z';
        };
        weekday_ = rest_.substr(0, static_cast<std::size_t>(
                                       std::ranges::find_if_not(rest_, is_letter) - rest_.begin()));
        rest_.remove_prefix(weekday_.size());
        return is_weekday_name(weekday_);
    }

    /// UTC, or an offset.
    bool consume_zone() {
        if (!consume_prefix(rest_, "UTC")) {
            return consume_offset();
        }
        date_time_.offset = 0;
        date_time_.zulu = true;
        return true;
    }

    /// Z, +01, +0100 or +01:00
    bool consume_offset() {
        date_time_.offset = 0;
        date_time_.zulu = consume('Z');
        if (date_time_.zulu) {
            return true;
        }
        const bool west = consume('-');
        int hours = 0;
        int minutes = 0;
        if ((!west && !consume('+')) || !consume_digits(2, hours) ||
            ((consume(':') || digits_ahead() > 0) && !consume_digits(2, minutes))) {
            return false;
        }
        date_time_.offset = (hours * 60 + minutes) * (west ? -1 : 1);
        return hours <= 23 && minutes <= 59;
    }

    bool consume_iso_time() {
        if ((!consume('T') && !consume(' ')) || !consume_digits(2, number(Part::hour)) ||
            !consume(':') || !consume_digits(2, number(Part::minute))) {
            return false;
        }
        if (consume(':') && (!consume_digits(2, number(Part::second)) ||
                             ((consume('.') || consume(',')) && !consume_fraction()))) {
            return false;
        }
        return rest_.empty() || consume_offset();
    }

    const DateFormat& format_;
    std::string_view rest_;
    std::array<int, static_cast<std::size_t>(Part::short_year) + 1> numbers_{};
    std::optional<bool> afternoon_;
    std::string_view weekday_;
    DateTime date_time_;
};

std::optional<DateTime> DateFormat::parse(std::string_view text) const {
    return Parser(*this, text).read();
}

} // namespace rowcall

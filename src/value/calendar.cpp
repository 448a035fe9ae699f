#include "value/calendar.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <date/date.h>

#include "util/byte_buffer.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// Appends `layout` with its zeros replaced, from the right, by the digits of `number`.
template <class Text, std::size_t Size>
void append_digits(Text& out, const char (&layout)[Size], int number) {
    std::array<char, Size> text{};
    auto digits = static_cast<unsigned>(number);
#pragma GCC unroll 16
    for (std::size_t i = Size - 1; i > 0; --i) {
        text[i - 1] = layout[i - 1];
        if (layout[i - 1] == '0') {
            text[i - 1] = static_cast<char>('0' + digits % 10);
            digits /= 10;
        }
    }
    out += std::string_view(text.data(), Size - 1);
}

} // namespace

bool is_real_day(int year, int month, int day) {
    // The library keeps only the low byte of a month or day, so the bounds come first.
    return year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31 &&
           (date::year(year) / month / day).ok();
}

std::chrono::sys_days to_sys_days(Day day) {
    return date::sys_days(date::year(get_year(day)) / get_month(day) / get_day_of_month(day));
}

Day to_day(std::chrono::sys_days day) {
    const date::year_month_day civil{date::sys_days(day)};
    return make_day(static_cast<int>(civil.year()),
                    static_cast<int>(static_cast<unsigned>(civil.month())),
                    static_cast<int>(static_cast<unsigned>(civil.day())));
}

Decimal DateTime::get_instant() const {
    const std::int64_t seconds =
        std::int64_t{to_sys_days(day).time_since_epoch().count()} * seconds_per_day + second -
        std::int64_t{offset.value_or(0)} * 60;
    Int128 part = 0;
    for (const char digit : fraction) {
        part = part * 10 + (digit - '0');
    }
    part *= powers_of_ten[fraction_digits - fraction.size()];
    return {seconds * powers_of_ten[fraction_digits] + part, fraction_digits};
}

template <class Text>
void append_iso(Text& out, Day day) {
    append_digits(out, "0000-00-00", day);
}

template <class Text>
void append_iso(Text& out, const DateTime& date_time) {
    append_iso(out, date_time.day);
    const int second = date_time.second;
    append_digits(out, "T00:00:00", second / 3600 * 10'000 + second / 60 % 60 * 100 + second % 60);
    if (!date_time.fraction.empty()) {
        out += '.';
        out += date_time.fraction;
    }
    if (date_time.zulu) {
        out += 'Z';
    } else if (date_time.offset) {
        const int minutes = std::abs(*date_time.offset);
        out += *date_time.offset < 0 ? '-' : '+';
        append_digits(out, "00:00", minutes / 60 * 100 + minutes % 60);
    }
}

template void append_iso(std::string&, Day);
template void append_iso(ByteBuffer&, Day);
template void append_iso(std::string&, const DateTime&);
template void append_iso(ByteBuffer&, const DateTime&);

std::string format_iso_date(Day day) {
    std::string text;
    append_iso(text, day);
    return text;
}

Day get_instant_day(const Decimal& instant) {
    const Int128 per_day = seconds_per_day * powers_of_ten[static_cast<std::size_t>(instant.scale)];
    const Int128 days = instant.units / per_day - (instant.units % per_day < 0 ? 1 : 0);
    return to_day(std::chrono::sys_days(std::chrono::days(static_cast<int>(days))));
}

std::string format_iso_instant(const Decimal& instant) {
    DateTime date_time{.day = get_instant_day(instant)};
    const std::string seconds = (instant - date_time.get_instant()).reduce_scale().to_string();
    date_time.second = std::stoi(seconds);
    date_time.fraction =
        std::string_view(seconds).substr(std::min(seconds.find('.'), seconds.size() - 1) + 1);
    std::string text;
    append_iso(text, date_time);
    return text;
}

std::optional<Day> convert_serial_to_day(std::int64_t serial, bool from_1904) {
    constexpr std::int64_t false_leap_day = 60; // spreadsheets count a 29 February 1900
    constexpr std::int64_t last_serial = 2'957'003;
    if (serial < 0 || serial > last_serial + (from_1904 ? 0 : 1462) ||
        (!from_1904 && (serial == 0 || serial == false_leap_day))) {
        return std::nullopt;
    }
    const Day day_zero =
        from_1904 ? make_day(1904, 1, 1) : make_day(1899, 12, serial < false_leap_day ? 31 : 30);
    return to_day(to_sys_days(day_zero) + std::chrono::days(serial));
}

} // namespace rowcall

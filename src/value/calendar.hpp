#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// A calendar day as the number yyyymmdd, which sorts like the day and prints without arithmetic.
using Day = std::int32_t;

constexpr Day make_day(int year, int month, int day) {
    return year * 10'000 + month * 100 + day;
}
constexpr int get_year(Day day) {
    return day / 10'000;
}
constexpr int get_month(Day day) {
    return day / 100 % 100;
}
constexpr int get_day_of_month(Day day) {
    return day % 100;
}

bool is_real_day(int year, int month, int day);
std::chrono::sys_days to_sys_days(Day day);
Day to_day(std::chrono::sys_days day);

constexpr int seconds_per_day = 86'400;
constexpr int fraction_digits = 18;

/// A date and a time of day, as written.
struct DateTime {
    Day day = 0;
    int second = 0;            ///< since midnight
    std::string_view fraction; ///< the digits after the seconds
    std::optional<int> offset; ///< minutes east of UTC
    bool zulu = false;         ///< the offset was written as Z

    /// Seconds since 1970 in UTC, with `fraction_digits` decimals. No offset counts as 0.
    Decimal get_instant() const;
};

/// Appends yyyy-mm-dd to a std::string or ByteBuffer.
template <class Text>
void append_iso(Text& out, Day day);
/// Appends yyyy-mm-ddTHH:MM:SS, with any fraction and offset.
template <class Text>
void append_iso(Text& out, const DateTime& date_time);
std::string format_iso_date(Day day);
/// The day, in UTC, of a DateTime's instant; and that instant as yyyy-mm-ddTHH:MM:SS.
Day get_instant_day(const Decimal& instant);
std::string format_iso_instant(const Decimal& instant);

/// The day that a spreadsheet's serial number stands for, if any.
std::optional<Day> convert_serial_to_day(std::int64_t serial, bool from_1904);

} // namespace rowcall

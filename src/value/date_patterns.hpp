#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "value/date_format.hpp"

namespace rowcall {

/// A date format that the layout of a text suggests. Its source is `before`, a date part, `after`.
struct DatePattern {
    std::string before;             ///< a weekday or a time of day
    std::string date;               ///< the date part with optional leading zeros: "d/m/yyyy"
    std::string padded_date;        ///< with required leading zeros: "dd/mm/yyyy"
    std::string after;              ///< a time of day, a zone, further text
    bool is_padded = true;          ///< the text has the leading zeros
    bool has_two_digit_hour = true; ///< or no hour
    bool is_weak = false;           ///< codes and amounts have this layout too: "130326", "13.03"
    int month = 0;                  ///< of a month name; 0 if the month is a number
    std::string month_name;         ///< as written

    bool has_year() const { return date.contains("yy"); }
    bool has_time() const { return before.contains('H') || after.contains('H'); }
    /// A format that parses the text. A missing year is taken as a leap year.
    DateFormat make_format() const;
};

/// The formats that trimmed `text` may be in. The result depends on the number of digits in each
/// run and not on their values, so a pattern can still fail to parse `text`.
std::vector<DatePattern> infer_date_patterns(std::string_view text);

} // namespace rowcall

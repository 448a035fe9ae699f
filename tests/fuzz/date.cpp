// Any format is refused or usable, and reads only real moments.
// Input: a format, a second format and a text, each on a line.
#include <stdexcept>

#include "harness.hpp"
#include "value/date_format.hpp"

namespace rowcall::fuzz {
namespace {

std::optional<DateFormat> find_report_format(const std::string& source) {
    for (const DateContext& context : {DateContext{}, DateContext{.year = 2024}}) {
        try {
            return DateFormat(source, context);
        } catch (const std::invalid_argument& reason) {
            require(*reason.what() != '\0', "a refusal has a reason");
        }
    }
    return std::nullopt;
}

void try_text(const DateFormat& format, std::string_view text) {
    const std::optional<DateTime> date_time = format.parse(text);
    if (!date_time) {
        return;
    }
    const std::chrono::year_month_day day = std::chrono::year(get_year(date_time->day)) /
                                            get_month(date_time->day) /
                                            get_day_of_month(date_time->day);
    require(day.ok(), "the day is in the calendar");
    require(date_time->second >= 0 && date_time->second < seconds_per_day,
            "the time is in the day");

    std::string clean;
    append_iso(clean, *date_time);
    const std::optional<DateTime> again = DateFormat::iso_datetime().parse(clean);
    require(again && again->get_instant() == date_time->get_instant(),
            "the clean form is read back");
    format.format(*date_time);
}

} // namespace

void try_input(std::string_view input) {
    const std::optional<DateFormat> first = find_report_format(consume_line(input));
    const std::optional<DateFormat> second = find_report_format(consume_line(input));
    try_text(DateFormat::iso_datetime(), input);
    if (first) {
        try_text(*first, input);
    }
    if (first && second) {
        if (const std::optional<std::string> clash = first->find_conflict(*second)) {
            require(first->parse(*clash) && second->parse(*clash), "both formats read their clash");
        }
    }
}

} // namespace rowcall::fuzz

#include <stdexcept>

#include "support/catch.hpp"
#include "value/date_format.hpp"

namespace rowcall {
namespace {

std::string moment_in(std::string_view text, const DateFormat& format) {
    const std::optional<DateTime> date_time = format.parse(text);
    if (!date_time) {
        return "none";
    }
    std::string clean;
    append_iso(clean, *date_time);
    return format.has_time() ? clean : format_iso_date(date_time->day);
}

} // namespace

TEST_CASE("doubled letters need two digits, and single ones take one or two", "[value]") {
    CHECK(moment_in("1/05/2026", DateFormat("d/m/yyyy")) == "2026-05-01");
    CHECK(moment_in("1/05/2026", DateFormat("dd/mm/yyyy")) == "none");
    for (const char* text : {"", "001/5/2026", "1/5/26", "1/5/20266", "1/5/2026x", "0/5/2026",
                             "1/0/2026", "1/13/2026", "29/2/1900", "1-5-2026"}) {
        CAPTURE(text);
        CHECK(moment_in(text, DateFormat("d/m/yyyy")) == "none");
    }
}

TEST_CASE("short years, month names and a declared year", "[value]") {
    CHECK(moment_in("1-Sept-69", DateFormat("d-mmm-yy")) == "1969-09-01");
    CHECK(moment_in("1-Jan-68", DateFormat("d-mmm-yy")) == "2068-01-01");
    CHECK(moment_in("February 29", DateFormat("mmmm d", {.year = 2024})) == "2024-02-29");
    CHECK(moment_in("February 29", DateFormat("mmmm d", {.year = 2026})) == "none");
    CHECK(moment_in("day 5.1.2026", DateFormat("'day' d.m.yyyy")) == "2026-01-05");
    CHECK_THROWS_AS(DateFormat("mmmm d"), std::invalid_argument);
}

TEST_CASE("a time keeps its fraction and offset", "[value]") {
    const DateFormat& standard = DateFormat::iso_datetime();
    CHECK(moment_in("2026-01-05 09:30:00.250-03:30", standard) == "2026-01-05T09:30:00.250-03:30");
    CHECK(moment_in("2026-01-05T25:00:00", standard) == "none");
    CHECK(moment_in("2026-01-05T09:60:00", standard) == "none");

    const DateFormat half_days("m/d/yyyy H:MM AM");
    CHECK(moment_in("1/5/2026 12:15 AM", half_days) == "2026-01-05T00:15:00");
    CHECK(moment_in("1/5/2026 12:15 PM", half_days) == "2026-01-05T12:15:00");
    CHECK(moment_in("1/5/2026 13:15 AM", half_days) == "none");
}

TEST_CASE("formats clash if they can read one text as two dates", "[value]") {
    CHECK(DateFormat("d/m/yyyy").find_conflict(DateFormat("mm/dd/yyyy")));
    CHECK(DateFormat("yy-mm-dd").find_conflict(DateFormat("dd-mm-yy")));
    CHECK(DateFormat("yyyymmdd").find_conflict(DateFormat("ddmmyyyy")));
    CHECK_FALSE(DateFormat("d/m/yyyy").find_conflict(DateFormat("dd/mm/yyyy")));
    CHECK_FALSE(DateFormat("d.m.yyyy").find_conflict(DateFormat("m/d/yyyy")));
}

TEST_CASE("the day that spreadsheets invented is no date", "[value]") {
    CHECK(convert_serial_to_day(59, false) == 19000228);
    CHECK_FALSE(convert_serial_to_day(60, false));
    CHECK_FALSE(convert_serial_to_day(INT64_MAX, false));
}

} // namespace rowcall

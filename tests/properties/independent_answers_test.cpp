#include <chrono>

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/support.hpp"
#include "value/date_format.hpp"

namespace rowcall::test {

TEST_CASE("rows agree with Python's csv, and sums with its decimal", "[properties]") {
    const Run run = TempDirectory().shell(
        R"(python3 "$ROWCALL_SOURCE_DIR/tests/properties/reference_checker.py")");
    INFO(run.err);
    CHECK(run.out == "agreed\n");
}

TEST_CASE("just the days of the calendar from 1900 to 2099 are dates", "[properties]") {
    std::string csv = "iso,loose\n";
    std::vector<std::uint64_t> unreal_rows;
    std::uint64_t row = 1;
    for (int year = 1900; year <= 2099; ++year) {
        for (int month = 1; month <= 12; ++month) {
            for (int day = 1; day <= 31; ++day) {
                csv += fmt::format("{0}-{1:02}-{2:02},{2}/{1}/{0}\n", year, month, day);
                ++row;
                if (!(std::chrono::year(year) / month / day).ok()) {
                    unreal_rows.insert(unreal_rows.end(), 2, row);
                }
            }
        }
    }
    const Result result = check_text(R"(
        column = [{ name = "iso", type = "date" },
                  { name = "loose", type = "date", format = "d/m/yyyy" }]
        rule = [{ kind = "formula", check = "[iso] = [loose]" },
                { kind = "unique", columns = ["iso"] }])",
                                     csv);
    std::vector<std::uint64_t> found_rows;
    result.for_each_finding([&](const Finding& finding) {
        if (finding.cause->code != FindingCode::not_checked) {
            found_rows.push_back(finding.cause->code == FindingCode::bad_date ? finding.row : 0);
        }
    });
    CHECK(result.rows.in_file - result.rows.bad == 73'049);
    CHECK((found_rows == unreal_rows));
}

TEST_CASE("every day has its instant and its serial number", "[properties]") {
    using namespace std::chrono;
    std::vector<Day> wrong;
    for (sys_days at = 1900y / 3 / 1; at <= sys_days(2099y / 12 / 31); at += days(1)) {
        const year_month_day date(at);
        const Day day = make_day(static_cast<int>(date.year()),
                                 static_cast<int>(static_cast<unsigned>(date.month())),
                                 static_cast<int>(static_cast<unsigned>(date.day())));
        const Decimal instant{sys_seconds(at).time_since_epoch().count()};
        const auto since_1900 = (at - sys_days(1899y / 12 / 30)).count();
        const auto since_1904 = (at - sys_days(1904y / 1 / 1)).count();
        if (DateTime{.day = day}.get_instant() != instant ||
            convert_serial_to_day(since_1900, false) != day ||
            (since_1904 > 0 && convert_serial_to_day(since_1904, true) != day)) {
            wrong.push_back(day);
        }
    }
    CHECK(wrong.empty());
}

} // namespace rowcall::test

#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view just_amounts = R"(column = [{ name = "amount", type = "money" }])";

std::string workbook_with_number(const std::string& number) {
    return make_workbook({{"Books", make_sheet_xml({{"amount"}}) + R"(<row r="2"><c r="A2"><v>)" +
                                        number + "</v></c></row>"}});
}

} // namespace

TEST_CASE("binary residue is dropped from a number, and real decimals never", "[input]") {
    const Result residue = check_text(just_amounts, workbook_with_number("0.30000000000000004"));
    CHECK(residue.accepted);
    CHECK(residue.totals.at(0).figure.to_string() == "0.30");
    for (const char* number : {"0.305", "0.30001", "12345678901234.5"}) {
        CAPTURE(number);
        CHECK(get_findings(check_text(just_amounts, workbook_with_number(number))) ==
              "bad-number@2");
    }
}

TEST_CASE("a workbook with a changed digit, or cut short, is damaged", "[input]") {
    const std::string whole = workbook_with_number("1234.5");
    std::string changed = whole;
    changed[changed.find("1234.5")] = '7';
    CHECK(get_findings(check_text(just_amounts, changed)) == "not-a-table@0");
    for (std::size_t size = 10; size < whole.size() - 22; size += 97) {
        CAPTURE(size);
        CHECK(get_findings(check_text(just_amounts, whole.substr(0, size))) == "not-a-table@0");
    }
}

} // namespace rowcall::test

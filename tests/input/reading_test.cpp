#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view dated_memos =
    R"(column = [{ name = "date", type = "date" }, { name = "memo" }])";

/// Reads the rows with every small block size, which must all agree.
Result read_memos(const std::string& rows) {
    const std::string csv = "date,memo\n" + rows;
    Result whole = check_text(dated_memos, csv, {}, {.simd = nullptr});
    for (std::size_t size = 1; size < 20; ++size) {
        CAPTURE(size);
        REQUIRE(format_json(check_text(dated_memos, csv, {}, {.threads = 2, .block_size = size})) ==
                format_json(whole));
    }
    return whole;
}

} // namespace

TEST_CASE("a stray quotation mark makes one row bad and loses none", "[input]") {
    for (const char* rows : {"2026-01-01,\"never shut\n2026-01-02,b\n2026-01-03,c\n",
                             "2026-01-01,\"shut\" early\n2026-01-02,b\n2026-01-03,c\n"}) {
        const Result result = read_memos(rows);
        CHECK(get_findings(result) == "stray-quote@2");
        CHECK(result.rows.in_file == 3);
    }
    const Result paired = read_memos("2026-01-01,\"a\n2026-01-02,b\n2026-01-03,c\"\n");
    CHECK(get_findings(paired) == "stray-quote@2; bare-quote@4");
    CHECK(paired.rows.in_file == 3);
}

TEST_CASE("a cell of several lines is one row", "[input]") {
    const Result result = read_memos("2026-01-01,\"a\r\n\"\"b\"\"\rc\"\r\nsoon,d\r\n");
    CHECK(get_findings(result) == "bad-date@3");
    CHECK(result.lines.continued == 2);
    result.for_each_finding([](const Finding& finding) { CHECK(finding.line == 5); });
}

TEST_CASE("a row above the header, or the header again, is not passed over", "[input]") {
    CHECK(get_findings(check_text(dated_memos, "2026-01-01,a\ndate,memo\n2026-01-02,b\n")) ==
          "row-outside-table@1");
    CHECK(get_findings(read_memos("2026-01-01,a\ndate,memo\n2026-01-02,b\n")) ==
          "repeated-header@3");
}

TEST_CASE("a row past a limit is refused", "[input]") {
    const std::string start = "date,memo\n2026-01-01,";
    CHECK(get_findings(check_text(dated_memos, start + std::string(17 << 20, 'x'))) ==
          "too-large@0");
    CHECK(get_findings(check_text(dated_memos, start + std::string(16'384, ',') + "x\n")) ==
          "too-large@0");
}

} // namespace rowcall::test

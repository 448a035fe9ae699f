#include "properties/ledger_generator.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("a valid file in any layout is accepted with the right totals", "[properties]") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const std::string csv = ledger.csv(random);
        CAPTURE(seed, ledger.schema(), csv);
        const Result result = check_text(ledger.schema(), csv, {}, random.execution());

        REQUIRE(get_findings(result).empty());
        REQUIRE(result.accepted);
        REQUIRE(result.rows.accepted == ledger.rows.size());
        REQUIRE(result.totals.at(0).figure.to_string() == ledger.total());
        REQUIRE(result.lines.total == ledger.lines.total);
        REQUIRE(result.lines.title == ledger.lines.title);
        REQUIRE(result.lines.continued == ledger.lines.continued);
        REQUIRE(result.lines.blank == ledger.lines.blank);
    }
}

TEST_CASE("clean output holds every value, and checks again to the same totals", "[properties]") {
    const std::string plain_schema = R"(column = [
        { name = "date", type = "date" }, { name = "entry id", type = "integer" },
        { name = "kind" }, { name = "memo", blank = true }, { name = "amount", type = "money" }])";
    const TempDirectory directory;
    for (unsigned seed = 0; seed < 25; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const std::string csv = ledger.csv(random);
        CAPTURE(seed, ledger.schema(), csv);
        directory.write("rowcall.toml", ledger.schema());
        directory.write("in", seed % 3 == 0 ? ledger.workbook() : csv);

        REQUIRE(directory.shell("rowcall check in --output clean.csv").status == 0);
        REQUIRE(directory.read("clean.csv") == ledger.clean);
        const Result again = check_text(plain_schema, directory.read("clean.csv"));
        REQUIRE(again.rows.accepted == ledger.rows.size());
        REQUIRE(again.totals.at(0).figure.to_string() == ledger.total());
    }
}

} // namespace rowcall::test

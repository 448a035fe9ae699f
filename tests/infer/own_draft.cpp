#include <random>

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

/// A clean ledger in one of many styles, and the values that it stands for.
struct StyledLedger {
    std::string file;
    std::string clean = "date,account,item,amount\n";

    explicit StyledLedger(unsigned seed) {
        std::mt19937 random(seed);
        const auto pick = [&](std::initializer_list<const char*> choices) {
            return std::string(choices.begin()[random() % choices.size()]);
        };
        const std::string mark = pick({".", ","});
        const std::string grouping = pick({"", mark == "." ? "," : ".", " "});
        const std::string negative = pick({"-{}", "({})", "{}-"});
        const std::string symbol = pick({"", "", "$", "€"});
        const std::string date = pick({"{0}-{1:02}-{2:02}", "{2:02}.{1:02}.{0}", "{1}/{2}/{0}",
                                       "{2:02}/{1:02}/{0}", "{0}/{1:02}/{2:02}"});
        const std::string line = replace_all(R"({}~{}~{}~"{}")", "~", pick({",", ";", "\t", "|"})) +
                                 pick({"\n", "\r\n"});
        file = pick({"", "\xEF\xBB\xBF", "Ledger of Acme\n\n"});
        file += fmt::format(fmt::runtime(line), "date", "account", "item", "amount");
        for (int row = 0; row < 40; ++row) {
            const auto month = 1 + random() % 12;
            const auto day = 1 + random() % 28;
            const auto whole = 1 + random() % 9999;
            const auto cents = random() % 100;
            const bool is_negative = random() % 3 == 0;
            const std::string account = fmt::format("{:04}", random() % 2000);
            const std::string item = pick({"Ink", "Peña y Hijos", "Rent 2026", "Freight"});
            const std::string digits =
                whole < 1000 ? std::to_string(whole)
                             : fmt::format("{}{}{:03}", whole / 1000, grouping, whole % 1000);
            const std::string amount = fmt::format("{}{}{}{:02}", symbol, digits, mark, cents);
            file += fmt::format(fmt::runtime(line),
                                fmt::format(fmt::runtime(date), 2026, month, day), account, item,
                                is_negative ? fmt::format(fmt::runtime(negative), amount) : amount);
            clean += fmt::format("2026-{:02}-{:02},{},{},{}{}.{:02}\n", month, day, account, item,
                                 is_negative ? "-" : "", whole, cents);
        }
    }
};

} // namespace

TEST_CASE("A clean file passes its own draft, with the values that it stands for", "[infer]") {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const StyledLedger ledger(seed);
        const TempDirectory directory;
        directory.write("in.csv", ledger.file);
        const Run run = directory.shell(
            "rowcall init in.csv | tee rowcall.toml && rowcall check in.csv --strict --output out");
        INFO("seed " << seed << "\n" << ledger.file.substr(0, 300) << "\n" << run.out << run.err);
        REQUIRE(run.status == 0);
        CHECK(directory.read("out") == ledger.clean);
    }
}

} // namespace rowcall::test

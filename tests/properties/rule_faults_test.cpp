#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "properties/ledger_generator.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

/// A journal in which every rule below holds, until a test changes it.
struct Journal {
    enum Field : std::uint8_t { id, entry, kind, reference, debit, credit, balance, twice };

    explicit Journal(RandomGenerator& random) {
        std::int64_t running = random.between(0, 5000);
        const auto entries = static_cast<std::size_t>(random.between(4, 20));
        const std::int64_t base = random.between(100, 90'000);
        for (std::size_t i = 0; i < 2 * entries; ++i) { // an entry's two rows stand far apart
            const std::int64_t cents = base + 7 * static_cast<std::int64_t>(i % entries);
            const bool is_debit = i < entries;
            running += is_debit ? cents : -cents;
            debits += is_debit ? cents : 0;
            rows.push_back({std::to_string(10 + i), fmt::format("E{}", i % entries),
                            is_debit ? "sale" : "payment", is_debit ? fmt::format("R{}", i) : "",
                            is_debit ? amount_of(cents) : "", is_debit ? "" : amount_of(cents),
                            amount_of(running), amount_of(2 * cents)});
        }
    }

    /// The title and the header come first, so `rows[i]` is row i + 3.
    std::string csv(bool with_total) const {
        std::string text = fmt::format("Debits: {}\n", amount_of(debits)) +
                           "id,entry,kind,reference,debit,credit,balance,twice\n";
        for (const Cells& row : rows) {
            text += fmt::format("{}\n", fmt::join(row, ","));
        }
        return with_total ? text + fmt::format("Total,,,,{},,,\n", amount_of(debits)) : text;
    }

    std::vector<Cells> rows;
    std::int64_t debits = 0;
};

std::string journal_schema(const std::string& rule) {
    return R"(column = [
        { name = "id", type = "integer" }, { name = "entry" },
        { name = "kind", values = ["sale", "payment"] }, { name = "reference", blank = true },
        { name = "debit", type = "money", blank = true },
        { name = "credit", type = "money", blank = true },
        { name = "balance", type = "money" }, { name = "twice", type = "money" }]
        rule = [{ )" +
           rule + " }]";
}

/// Corrupts the debit row with this index, which is not the first, and returns the finding's row.
using FaultInjector = std::function<std::size_t(Journal&, std::size_t)>;

void require_only_finding(const std::string& rule, const std::string& code,
                          const FaultInjector& inject) {
    const TempDirectory directory;
    for (unsigned seed = 0; seed < 15; ++seed) {
        RandomGenerator random(seed);
        Journal journal(random);
        const bool with_total = rule.contains("label");
        CheckOptions options;
        if (code == "variance") {
            options.baseline = open_file(directory.write("last.csv", journal.csv(false)));
        }
        CAPTURE(seed, rule);
        const Result before =
            check_text(journal_schema(rule), journal.csv(with_total), options, random.execution());
        REQUIRE(get_findings(before).empty());

        const std::size_t row = inject(journal, 1 + random.below(journal.rows.size() / 2 - 1));
        const std::string csv = journal.csv(with_total);
        CAPTURE(csv);
        const Result after = check_text(journal_schema(rule), csv, options, random.execution());
        REQUIRE(get_findings(after) == finding_at(code, row));
        REQUIRE_FALSE(after.accepted);
    }
}

FaultInjector setting_cell(Journal::Field field, const std::string& text) {
    return [=](Journal& journal, std::size_t index) {
        journal.rows[index][field] = text;
        return index + 3;
    };
}

std::size_t dropping_row(Journal& journal, std::size_t index) {
    journal.rows.erase(journal.rows.begin() + static_cast<std::ptrdiff_t>(index));
    return index + 3;
}

} // namespace

TEST_CASE("total finds a lost row", "[properties]") {
    require_only_finding(R"(kind = "total", label = "Total", columns = ["debit"])",
                         "total-mismatch", [](Journal& journal, std::size_t index) {
                             dropping_row(journal, index);
                             return journal.rows.size() + 3;
                         });
}

TEST_CASE("stated finds a lost row", "[properties]") {
    require_only_finding(R"(kind = "stated", pattern = 'Debits: (\S+)', column = "debit")",
                         "total-mismatch", [](Journal& journal, std::size_t index) {
                             dropping_row(journal, index);
                             return std::size_t{1};
                         });
}

TEST_CASE("balance finds the one entry that is off", "[properties]") {
    require_only_finding(R"(kind = "balance", debit = "debit", credit = "credit", per = "entry")",
                         "unbalanced", setting_cell(Journal::debit, "0.01"));
}

TEST_CASE("running-balance finds a lost row", "[properties]") {
    require_only_finding(
        R"(kind = "running-balance", balance = "balance", add = ["debit"], subtract = ["credit"])",
        "running-balance", dropping_row);
}

TEST_CASE("variance finds the one amount that moved", "[properties]") {
    require_only_finding(R"(kind = "variance", column = "twice", key = "id", max = "20%")",
                         "variance", setting_cell(Journal::twice, "0.50"));
}

TEST_CASE("unique finds the one repeated key", "[properties]") {
    require_only_finding(R"(kind = "unique", columns = ["entry", "kind"])", "duplicate-key",
                         setting_cell(Journal::entry, "E0"));
}

TEST_CASE("one-of finds the one row with both sides, or neither", "[properties]") {
    const std::string rule = R"(kind = "one-of", columns = ["debit", "credit"])";
    require_only_finding(rule, "one-of", setting_cell(Journal::credit, "0.01"));
    require_only_finding(rule, "one-of", setting_cell(Journal::debit, "0.00"));
}

TEST_CASE("required finds the one blank that matters", "[properties]") {
    require_only_finding(
        R"(kind = "required", columns = ["reference"], when = { column = "kind", is = ["sale"] })",
        "missing-value", setting_cell(Journal::reference, ""));
}

TEST_CASE("formula finds the one row that does not work out", "[properties]") {
    require_only_finding(R"(kind = "formula", check = "2 * ([debit] + [credit]) = [twice]")",
                         "formula", setting_cell(Journal::twice, "0.50"));
}

TEST_CASE("sorted finds the one row out of order", "[properties]") {
    require_only_finding(R"(kind = "sorted", column = "id")", "out-of-order",
                         setting_cell(Journal::id, "9"));
}

TEST_CASE("sequence finds a lost row", "[properties]") {
    require_only_finding(R"(kind = "sequence", column = "id")", "sequence-gap", dropping_row);
}

TEST_CASE("tally shows a changed marker on a line of its own", "[properties]") {
    for (unsigned seed = 0; seed < 15; ++seed) {
        RandomGenerator random(seed);
        Journal journal(random);
        const std::size_t entries = journal.rows.size() / 2;
        Cells& changed = journal.rows[random.below(entries)];
        changed[Journal::kind] = "sold";
        CAPTURE(seed);
        const Result result = check_text(journal_schema(R"(kind = "tally", by = "kind")"),
                                         journal.csv(false), {}, random.execution());

        const std::vector<Group>& groups = result.tallies.at(0).groups;
        REQUIRE(groups.size() == 3);
        REQUIRE(groups[0].rows == entries);
        REQUIRE(groups[1].rows == entries - 1);
        REQUIRE(groups[2].value == "sold");
        REQUIRE(groups[2].totals.at(0).figure.to_string() == changed[Journal::debit]);
    }
}

} // namespace rowcall::test

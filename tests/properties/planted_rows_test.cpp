// Rows outside the table and subtotals, planted in valid statements.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "properties/random_generator.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

using StatementLines = std::vector<std::vector<std::string>>;

constexpr std::string_view statement_schema = R"(
file = { footer = '^"?End of statement' }
column = [{ name = "date", type = "date" }, { name = "item" }, { name = "amount", type = "money" }])";

std::string format_statement_amount(int cents, std::string_view separator = ".") {
    return fmt::format("{}{}{:02}", cents / 100, separator, cents % 100);
}

/// A valid statement, with a title block, a footer and names that resemble totals.
struct Statement {
    explicit Statement(RandomGenerator& random) {
        const StatementLines labels = {{"Larkspur Bank"},
                                       {"Account", "00731"},
                                       {"Period", "01.03.2026", "31.03.2026"},
                                       {"Opening balance", "1,000.00"},
                                       {"Total paid in", "50.00"},
                                       {"Total paid out", "20.00"},
                                       {"Overdraft limit", "500.00"},
                                       {"Closing balance", "1,030.00"}};
        title.assign(labels.begin(), labels.begin() + random.between(0, 8));
        for (int count = random.between(2, 5); count > 0; --count) {
            sections.emplace_back();
            section_cents.push_back(0);
            for (int row = random.between(2, 6); row > 0; --row) {
                const int cents = random.between(1, 9'999'999);
                section_cents.back() += cents;
                sections.back().push_back(
                    {fmt::format("2026-03-{}", random.between(13, 28)),
                     random.pick({"Ink", "Rent", "Total Energies", "Sum Hing Trading",
                                  "Summer party", "Gesamtschule Nord", "TotalEnergies", "時計",
                                  "Sub Zero Ltd"}),
                     format_statement_amount(cents)});
            }
        }
        if (random.one_in(2)) {
            footer = {{"End of statement"}, {"Printed", "31.03.2026", "Page", "1"}};
        }
    }

    StatementLines get_lines() const {
        StatementLines lines = title;
        lines.push_back({"date", "item", "amount"});
        for (const StatementLines& section : sections) {
            lines.append_range(section);
        }
        lines.append_range(footer);
        return lines;
    }

    /// Checks the statement as CSV, or as a workbook if it has `other_sheet` or `as_workbook` is
    /// set.
    Result check(RandomGenerator& random, bool as_workbook) const {
        std::string data;
        if (as_workbook || !other_sheet.empty()) {
            const StatementLines accounts = {{"code", "name"}, {"1000", "Cash"}, {"1200", "Bank"}};
            auto parts = make_workbook_parts({{"Books", make_sheet_xml(get_lines())},
                                              {"Accounts", make_sheet_xml(accounts)},
                                              {"Other", make_sheet_xml(other_sheet)}});
            if (random.one_in(2)) {
                parts["xl/workbook.xml"] = replace_all(parts["xl/workbook.xml"], R"(name="Other")",
                                                       R"(name="Other" state="hidden")");
            }
            data = make_zip(parts);
        } else {
            const char* const separator = random.pick({"\",\"", "\";\"", "\"\t\""});
            for (const auto& cells : get_lines()) {
                data += fmt::format("\"{}\"\n", fmt::join(cells, separator));
            }
        }
        UNSCOPED_INFO(fmt::format("{}\n{}", get_lines(), other_sheet));
        return check_text(statement_schema, data, {}, random.execution());
    }

    StatementLines title;
    std::vector<StatementLines> sections;
    std::vector<int> section_cents;
    StatementLines footer;
    StatementLines other_sheet;
};

/// Rows in other formats and columns than the schema's. Those without a date are a price list.
StatementLines make_foreign_block(RandomGenerator& random, bool has_dates) {
    const char* const date_format =
        random.pick({"2026-02-{}", "{}.02.2026", "2/{}/2026", "{} Feb 2026", "2026/02/{} 09:30"});
    const char* const separator = random.pick({".", ","});
    const char* const symbol = random.pick({"", "", "$", "-", "€"});
    std::vector<std::size_t> fields = {0, 1, 2, 3};
    random.shuffle(fields);
    StatementLines block(
        static_cast<std::size_t>(has_dates ? random.between(1, 9) : random.between(6, 60)),
        std::vector<std::string>(fields.size()));
    for (auto& cells : block) {
        cells[fields[0]] =
            has_dates ? fmt::format(fmt::runtime(date_format), random.between(10, 28)) : "grey";
        cells[fields[1]] = "Hinge";
        cells[fields[2]] = symbol + format_statement_amount(random.between(1, 99'999), separator);
    }
    return block;
}

} // namespace

TEST_CASE("a statement with nothing planted is accepted", "[properties]") {
    for (unsigned seed = 0; seed < 120; ++seed) {
        RandomGenerator random(seed);
        CAPTURE(seed);
        const Result result = Statement(random).check(random, seed % 3 == 0);
        REQUIRE(get_findings(result).empty());
        REQUIRE(result.accepted);
    }
}

TEST_CASE("a block of rows above, below or on another sheet rejects the file", "[properties]") {
    for (unsigned seed = 0; seed < 180; ++seed) {
        RandomGenerator random(seed);
        Statement statement(random);
        if (seed % 3 == 0) {
            statement.title.append_range(make_foreign_block(random, random.one_in(2)));
        } else if (seed % 3 == 1) {
            statement.footer = {{"End of statement"}};
            statement.footer.append_range(make_foreign_block(random, random.one_in(2)));
        } else {
            statement.other_sheet = make_foreign_block(random, true);
        }
        CAPTURE(seed);
        const Result result = statement.check(random, random.one_in(3));
        REQUIRE(get_findings(result).contains("row-outside-table"));
        REQUIRE_FALSE(result.accepted);
    }
}

TEST_CASE("every subtotal in every listed language is an error", "[properties]") {
    constexpr std::string_view labels[] = {
        "Subtotal",      "Office total",  "** Totals for March **",
        "Zwischensumme", "Summe Büro",    "Ost Ergebnis",
        "Sous-total",    "Somme mars",    "Suma y sigue",
        "Total general", "Totale marzo",  "Totaal maart",
        "Maandtotaal",   "Soma do mês",   "Razem",
        "OGÓŁEM",        "Итого за март", "ВСЕГО",
        "东区合计",      "小计",          "３月合計",
        "総計"};
    for (unsigned seed = 0; seed < 6 * std::size(labels); ++seed) {
        RandomGenerator random(seed);
        Statement statement(random);
        std::string expected;
        std::size_t row_number = statement.title.size() + 1;
        for (std::size_t index = 0; index < statement.sections.size(); ++index) {
            statement.sections[index].push_back(
                {"2026-03-31", std::string(labels[seed % std::size(labels)]),
                 format_statement_amount(statement.section_cents[index])});
            row_number += statement.sections[index].size();
            expected += fmt::format("{}total-row@{}", expected.empty() ? "" : "; ", row_number);
        }
        CAPTURE(seed);
        const Result result = statement.check(random, random.one_in(3));
        REQUIRE(get_findings(result) == expected);
        REQUIRE_FALSE(result.accepted);
    }
}

// Amounts from a small range make sums coincide, so that every sign of a total occurs in every
// order.
TEST_CASE("totals and outside lines are the same for every block size and thread count",
          "[properties]") {
    constexpr std::string_view schema = R"(
file = { skip = ['^Page', '^Total B'], footer = '^End', extra_columns = "ignore" }
column = [{ name = "item", blank = true }, { name = "units", type = "decimal", blank = true },
          { name = "amount", type = "money" }])";
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomGenerator random(seed);
        // The header search reads the first kilobyte in one piece.
        std::string csv = std::string(1100, 'x') + "\nitem,units,amount,note\n";
        for (int count = random.between(5, 150); count > 0; --count) {
            csv +=
                random.one_in(10) ? random.pick({"\n", ",,,\n", "Page 2\n", "Total B,,3,b\n"}) : "";
            csv += fmt::format("{},{},{},{}\n",
                               random.one_in(5)
                                   ? random.pick({"Total", "Total East", "a sum b", "East", ""})
                                   : "Ink",
                               random.pick({"", "1", "2.0", "-3"}), random.between(-4, 4),
                               random.one_in(20) ? random.pick({"", "Summe"}) : "paid");
        }
        csv += random.pick({"", "End\nThank you\n", "Ink,1,2,p"});
        CAPTURE(seed, csv);
        const std::string expected = format_json(check_text(schema, csv, {}, {.simd = nullptr}));
        REQUIRE(format_json(check_text(schema, csv, {}, random.execution())) == expected);
    }
}

} // namespace rowcall::test

#include "properties/ledger_generator.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

struct InvalidCell {
    LedgerGenerator::Field field;
    const char* text;
    const char* code;
};

constexpr InvalidCell invalid_cells[] = {
    {LedgerGenerator::date, "soon", "bad-date"},
    {LedgerGenerator::date, "2026-02-30", "bad-date"},
    {LedgerGenerator::date, "", "missing-value"},
    {LedgerGenerator::date, "########", "spreadsheet-error"},
    {LedgerGenerator::id, "1.5", "bad-number"},
    {LedgerGenerator::id, "0", "out-of-range"},
    {LedgerGenerator::id, "01", "duplicate-key"},
    {LedgerGenerator::kind, "Sale", "not-allowed"},
    {LedgerGenerator::kind, " ", "missing-value"},
    {LedgerGenerator::memo, "=A1", "formula-text"},
    {LedgerGenerator::memo, "4.00638E+12", "mangled-id"},
    {LedgerGenerator::memo, "a\x7Fz", "control-character"},
    {LedgerGenerator::memo, "a text of forty-one characters, no fewer.", "bad-length"},
    {LedgerGenerator::amount, "12O", "bad-number"},
    {LedgerGenerator::amount, "1e3", "bad-number"},
    {LedgerGenerator::amount, "#REF!", "spreadsheet-error"},
};

/// The errors alone: a rule may add that it could not check the invalid row.
std::string get_errors(const Result& result) {
    std::string findings = get_findings(result);
    const std::string unchecked = "not-checked@0; ";
    return findings.starts_with(unchecked) ? findings.substr(unchecked.size()) : findings;
}

} // namespace

TEST_CASE("one invalid cell gives exactly that finding, as CSV and as xlsx", "[properties]") {
    for (unsigned seed = 0; seed < 160; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const InvalidCell& invalid = invalid_cells[seed % std::size(invalid_cells)];
        const std::size_t index = 1 + random.below(ledger.rows.size() - 1);
        ledger.rows[index][invalid.field] = invalid.text;
        const std::string csv = ledger.csv(random);
        CAPTURE(seed, ledger.schema(), csv);

        const Result text = check_text(ledger.schema(), csv, {}, random.execution());
        // An empty last cell with no line end after it is also evidence of a cut.
        const std::string cut_off =
            index + 1 == ledger.rows.size() && std::string_view(invalid.text).empty()
                ? finding_at("cut-off", ledger.row_numbers[index]) + "; "
                : "?";
        REQUIRE(replace_all(get_errors(text), cut_off, "") ==
                finding_at(invalid.code, ledger.row_numbers[index]));
        REQUIRE(text.rows.in_file == ledger.rows.size());
        REQUIRE(text.rows.bad == 1);
        REQUIRE(text.rows.accepted == 0);

        const Result sheet = check_text(ledger.schema(), ledger.workbook(), {}, random.execution());
        REQUIRE(get_findings(sheet) == replace_all(get_findings(text), cut_off, ""));
        REQUIRE(sheet.rows.in_file == text.rows.in_file);
        REQUIRE(sheet.totals.at(0).figure.to_string() == text.totals.at(0).figure.to_string());
    }
}

TEST_CASE("one row with a field too many gives exactly that finding", "[properties]") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const std::size_t index = random.below(ledger.rows.size());
        ledger.rows[index][LedgerGenerator::memo] = "one line";
        ledger.rows[index].emplace_back("50");
        const std::string csv = ledger.csv(random);
        CAPTURE(seed, ledger.schema(), csv);

        const Result result = check_text(ledger.schema(), csv, {}, random.execution());
        REQUIRE(get_errors(result) == finding_at("field-count", ledger.row_numbers[index]));
        REQUIRE(result.rows.in_file == ledger.rows.size());
    }
}

} // namespace rowcall::test

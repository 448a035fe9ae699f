// Generated ledgers, converted to each writable built-in schema, pass that schema and reconcile
// with their source.
#include <map>

#include <fmt/format.h>

#include "engine/check_file.hpp"
#include "engine/reference_files.hpp"
#include "export/conversion/output_converter.hpp"
#include "loader/schema_loader.hpp"
#include "properties/random_generator.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/reconcile.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view ledger_schema = R"(
    file = { total_rows = false }
    defaults = { decimal = ",", grouping = "." }
    column = [{ name = "day", type = "date", format = "d.m.yyyy" }, { name = "memo" },
              { name = "in", type = "money", blank = true },
              { name = "out", type = "money", blank = true }]
)";

/// How a family of built-in schemas is filled, and how its columns give back the ledger's.
struct RoundTrip {
    std::string_view forward;
    std::string_view backward;
};

constexpr std::string_view fec_columns = R"(
    JournalCode = "'BQ'"
    JournalLib = "'Banque'"
    EcritureNum = "'1'"
    EcritureDate = "[day]"
    CompteNum = "'512000'"
    CompteLib = "'Banque'"
    PieceRef = "'R1'"
    PieceDate = "[day]"
    EcritureLib = "[memo]"
    ValidDate = "[day] + 30"
)";

const RoundTrip& get_round_trip(std::string_view name) {
    static const std::map<std::string_view, RoundTrip> round_trips = {
        {"fec",
         {"Debit = '[in]'\nCredit = '[out]'",
          "{ day = '[EcritureDate]', memo = '[EcritureLib]', net = '[Debit] - [Credit]' }"}},
        {"fec-montant",
         {"Montant = '[in] - [out]'",
          "{ day = '[EcritureDate]', memo = '[EcritureLib]', net = '[Montant]' }"}},
        {"freeagent-bank",
         {"date = '[day]'\namount = '[in] - [out]'\ndescription = '[memo]'",
          "{ day = '[date]', memo = '[description]', net = '[amount]' }"}},
        {"quickbooks-bank",
         {"Date = '[day]'\nAmount = '[in] - [out]'\nDescription = '[memo]'",
          "{ day = '[Date]', memo = '[Description]', net = '[Amount]' }"}},
        {"quickbooks-bank4",
         {"Date = '[day]'\nCredit = '[in]'\nDebit = '[out]'\nDescription = '[memo]'",
          "{ day = '[Date]', memo = '[Description]', net = '[Credit] - [Debit]' }"}},
        {"sage50",
         {"Date = '[day]'\n'Net Amount' = '[in] - [out]'\nDetails = '[memo]'\n"
          "'Nominal A/C Ref' = \"'1200'\"",
          "{ day = '[Date]', memo = '[Details]', net = '[Net Amount]' }"}},
        {"xero-bank",
         {"'*Date' = '[day]'\n'*Amount' = '[in] - [out]'\nPayee = '[memo]'",
          "{ day = '[*Date]', memo = '[Payee]', net = '[*Amount]' }"}},
        {"xero-journal",
         {"'*Date' = '[day]'\n'*Amount' = '[in] - [out]'\n'*Narration' = '[memo]'\n"
          "'*AccountCode' = \"'090'\"\n'*TaxRate' = \"'No VAT'\"",
          "{ day = '[*Date]', memo = '[*Narration]', net = '[*Amount]' }"}}};
    const bool has_date_order = name.ends_with("-dmy") || name.ends_with("-mdy");
    return round_trips.at(name.substr(0, name.size() - (has_date_order ? 4 : 0)));
}

/// A ledger of balanced pairs of rows, and the same rows as day, memo and net amount. Both are
/// formatted without rowcall's code.
struct GeneratedLedger {
    GeneratedLedger(RandomGenerator& random, bool allows_quotes) {
        for (int pair_count = random.between(1, 60); pair_count > 0; --pair_count) {
            const int year = random.between(2024, 2027);
            const int month = random.between(1, 12);
            const int day = random.between(1, 28);
            const int cents = random.between(1, random.pick({99, 9'999, 99'999'999}));
            const std::string memo = fmt::format(
                "{} {}", random.pick({"Ink", "Büro", "€ fee", allows_quotes ? R"(""A"", B)" : "B"}),
                pair_count);
            const std::string amount = fmt::format("{},{:02}", cents / 100, cents % 100);
            const char* unused = random.pick({"", "0", "0,00"});
            const bool is_in_first = random.one_in(2);
            for (const bool is_in : {is_in_first, !is_in_first}) {
                csv += fmt::format("{}.{}.{};\"{}\";{};{}\n", day, month, year, memo,
                                   is_in ? amount : unused, is_in ? unused : amount);
                expected += fmt::format("{}-{:02}-{:02},\"{}\",{}{}.{:02}\n", year, month, day,
                                        memo, is_in ? "" : "-", cents / 100, cents % 100);
            }
        }
    }

    std::string csv = "day;memo;in;out\n";
    std::string expected = "day,memo,net\n";
};

constexpr std::string_view net_schema = R"(
    file = { total_rows = false }
    column = [{ name = "day", type = "date" }, { name = "memo" }, { name = "net", type = "money" }]
)";

/// Checks `data` against `schema_text`, requires acceptance, and returns the converted rows.
std::string convert_rows(const std::string& schema_text, const std::string& file_name,
                         const std::string& data, const ExecutionOptions& execution) {
    const Schema schema = parse_schema(schema_text, "source.toml", [](const std::string& path) {
        return path == "net.toml" ? make_memory_input(path, std::string(net_schema))
                                  : open_no_file(path);
    });
    const Plan plan(schema, {}, load_references(schema, {}, execution));
    StringOutput output;
    OutputConverter converter(plan, &output);
    const Result result =
        check_file(plan, make_memory_input(file_name, data), execution, {&converter});
    INFO(format_json(result));
    REQUIRE(result.accepted);
    for (const ConvertedTotal& total : result.conversion->totals) {
        CHECK(total.source_total == total.result_total);
    }
    return output.get_text();
}

} // namespace

TEST_CASE("a converted ledger passes its destination and reconciles with its source") {
    RandomGenerator random(16);
    const SchemaPtr net = load_schema(*make_memory_input("net.toml", std::string(net_schema)));
    for (const BuiltinSchema& builtin : get_builtin_schemas()) {
        if (!is_writable(*load_builtin_schema(builtin))) {
            continue;
        }
        const RoundTrip& round_trip = get_round_trip(builtin.name);
        for (int round = 0; round < 4; ++round) {
            INFO(builtin.name << ", round " << round);
            const GeneratedLedger ledger(random, builtin.name != "freeagent-bank");
            const std::string converted =
                convert_rows(fmt::format("{}[output]\nschema = '{}'\n[output.columns]\n{}\n{}",
                                         ledger_schema, builtin.name, round_trip.forward,
                                         builtin.name.starts_with("fec") ? fec_columns : ""),
                             "ledger.csv", ledger.csv, random.execution());
            const std::string imported = convert_rows(
                fmt::format("extends = '{}'\n[output]\nschema = 'net.toml'\ncolumns = {}",
                            builtin.name, round_trip.backward),
                "000000000FEC20261231.csv", converted, random.execution());
            CHECK(FileComparison({make_memory_input("expected.csv", ledger.expected), net},
                                 {make_memory_input("imported.csv", imported), net})
                      .is_equal());
        }
    }
}

} // namespace rowcall::test

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "docs/pages.hpp"
#include "rowcall/checker.hpp"
#include "support/catch.hpp"

namespace rowcall::test {
namespace {

struct SampleOutcome {
    std::string file;
    std::uint64_t rows = 0;
    std::uint64_t bad_rows = 0;
    std::vector<std::string> errors; ///< in the order of their rank
};

std::vector<SampleOutcome> get_sample_outcomes() {
    std::vector<SampleOutcome> outcomes = {
        {"bank/good.csv", 6},
        {"bank/missing-line.csv", 5, 1, {"running-balance"}},
        {"journal/good.csv", 8},
        {"journal/unbalanced.csv", 8, 1, {"unknown-code", "total-mismatch", "unbalanced"}},
        {"ledger/good.csv", 120},
        {"ledger/imported.csv", 115},
        {"ledger/rewritten-dates.csv", 120, 5, {"bad-date"}},
        {"prices/february.csv", 8},
        {"prices/march.csv", 8},
        {"prices/march-drifted.csv", 7, 4, {"bad-number", "variance", "mangled-id", "not-allowed"}},
        {"receipts/good.csv", 8},
        {"receipts/renamed-type.csv", 8, 2, {"not-allowed"}},
        {"receipts/stray-quotes.csv", 8, 1, {"stray-quote"}},
        {"sales/march.csv", 4, 2, {"field-count", "bad-date"}},
        {"statements/november-overlap.csv", 6},
    };
    for (int month = 1; month <= 12; ++month) {
        outcomes.push_back({fmt::format("statements/2026-{:02}.csv", month), 4});
    }
    return outcomes;
}

} // namespace

TEST_CASE("Each sample gives its verdict, counts and codes", "[docs]") {
    for (const SampleOutcome& expected : get_sample_outcomes()) {
        INFO(expected.file);
        const std::filesystem::path path = get_source_path("samples/" + expected.file);
        CheckOptions options;
        if (expected.file.starts_with("prices/")) {
            options.baseline = open_file(path.parent_path() / "february.csv");
        }
        const Result result =
            Checker(*load_schema(*open_file(path.parent_path() / "schema.toml")), options)
                .check(open_file(path));
        std::vector<std::string> errors;
        for (const FindingGroup& cause : result.causes) {
            if (cause.severity == Severity::error) {
                errors.emplace_back(get_name(cause.code));
            }
        }
        CHECK(result.accepted == expected.errors.empty());
        CHECK(result.causes.empty() == expected.errors.empty());
        CHECK(result.rows.in_file == expected.rows);
        CHECK(result.rows.bad == expected.bad_rows);
        CHECK(errors == expected.errors);
    }
}

TEST_CASE("No sample goes unchecked", "[docs]") {
    const std::filesystem::path samples = get_source_path("samples");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(samples)) {
        const std::string name = entry.path().lexically_relative(samples);
        if (name.ends_with(".csv") && name != "journal/accounts.csv") {
            INFO(name);
            CHECK(std::ranges::count(get_sample_outcomes(), name, &SampleOutcome::file) == 1);
        }
    }
}

} // namespace rowcall::test

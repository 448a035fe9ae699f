#include "engine/check_file.hpp"
#include "loader/schema_loader.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view payments =
    R"(column = [{ name = "date", type = "date" }, { name = "amount", type = "money" }])";

std::string many_payments(int count) {
    std::string csv = "date,amount\n";
    for (int row = 0; row < count; ++row) {
        csv += "2026-01-05,1.00\n";
    }
    return csv;
}

/// Does something to the file after its header was found, and before its rows are read.
class FileModifier : public BatchConsumer {
public:
    explicit FileModifier(std::function<void(const TableReader&)> modify)
        : modify_(std::move(modify)) {}

    void start(const TableReader& table) override { modify_(table); }

private:
    std::function<void(const TableReader&)> modify_;
};

std::string error_of_check(const std::string& path, FileModifier modifier) {
    const Plan plan(parse_schema(payments, "s.toml"), {});
    try {
        check_file(plan, open_file(path), {.block_size = 4096}, {&modifier});
    } catch (const Error& error) {
        return error.what();
    }
    return "none";
}

} // namespace

TEST_CASE("a file that shrinks or grows during the check gets no verdict", "[engine]") {
    const TempDirectory directory;
    for (const int rows : {3000, 5000}) {
        const std::string path = directory.write("in.csv", many_payments(4000));
        const FileModifier resize(
            [&](const TableReader&) { directory.write("in.csv", many_payments(rows)); });
        CHECK(error_of_check(path, resize).contains("changed"));
    }
}

TEST_CASE("the second count notices rows that the main reader never saw", "[engine]") {
    const TempDirectory directory;
    const FileModifier steal_block([](const TableReader& table) {
        TextBuffer lost;
        table.blocks->extend(lost);
    });
    const std::string path = directory.write("in.csv", many_payments(4000));
    CHECK(error_of_check(path, steal_block).contains("disagree"));
}

TEST_CASE("a shortened listing keeps the whole count", "[engine]") {
    const Result result = check_text(payments, "date,amount\nx,1\ny,2\nz,4\n", {.max_findings = 1});
    CHECK(get_findings(result) == "bad-date@2");
    CHECK(result.causes.at(0).count == 3);
    CHECK(result.rows.bad == 3);
}

TEST_CASE("a warning rejects a file only if strict", "[engine]") {
    const std::string csv = "date,amount,note\n2026-01-05,1.00,a\n";
    CHECK(check_text(payments, csv).accepted);
    CHECK_FALSE(check_text(payments, csv, {.strict = true}).accepted);
}

TEST_CASE("a control figure must be met to the cent", "[engine]") {
    const auto findings_expecting = [](const ControlTotal& control_total) {
        return get_findings(
            check_text(payments, many_payments(3), {.control_totals = {control_total}}));
    };
    CHECK(findings_expecting({.figure = {3}}).empty());
    CHECK(findings_expecting({.figure = {4}}) == "total-mismatch@0");
    CHECK(findings_expecting({.figure = {300, 2}, .column = "amount"}).empty());
    CHECK(findings_expecting({.figure = {301, 2}, .column = "amount"}) == "total-mismatch@0");
}

TEST_CASE("an unknown amount comes first, then the largest", "[engine]") {
    const Result result = check_text(payments, "date,amount\nx,1\nx,2\n,-900\n2026-01-05,y\n");
    REQUIRE(result.causes.size() == 3);
    CHECK(result.causes[0].code == FindingCode::bad_number);
    CHECK(result.causes[1].code == FindingCode::missing_value);
    CHECK(result.causes[2].code == FindingCode::bad_date);
}

} // namespace rowcall::test

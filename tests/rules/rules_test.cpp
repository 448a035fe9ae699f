#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

std::string findings_under(const std::string& rule, const std::string& rows) {
    const std::string schema = R"(column = [{ name = "n", type = "integer" },
        { name = "a", type = "money", blank = true }, { name = "b", type = "money", blank = true }]
        rule = [{ )" + rule + " }]";
    return get_findings(check_text(schema, "n,a,b\n" + rows));
}

std::string formula_of(const std::string& check) {
    return R"(kind = "formula", check = ")" + check + '"';
}

} // namespace

TEST_CASE("an unreadable amount causes no false difference and hides no other", "[rules]") {
    CHECK(findings_under(R"(kind = "balance", debit = "a", credit = "b", per = "n")",
                         "1,x,\n1,,5\n2,7,\n2,,8\n") ==
          "not-checked@0; bad-number@2; unbalanced@4");
    CHECK(findings_under(R"(kind = "total", label = "Total", columns = ["a"])",
                         "1,x,\n2,5,\nTotal,9,\n") == "not-checked@0; bad-number@2");
}

TEST_CASE("a total row must be there", "[rules]") {
    CHECK(findings_under(R"(kind = "total", label = "Total", columns = ["a"])", "1,4,\n2,5,\n")
              .starts_with("missing-total@"));
}

TEST_CASE("a running balance carries over blanks, and runs either way", "[rules]") {
    const std::string rule = R"(kind = "running-balance", balance = "b", add = ["a"])";
    CHECK(findings_under(rule, "1,5,15\n2,1,\n3,2,18\n").empty());
    CHECK(findings_under(rule, "1,5,15\n2,1,\n3,2,17\n") == "running-balance@4");
    CHECK(findings_under(rule + ", newest_first = true", "3,2,18\n2,1,16\n1,5,15\n").empty());
}

TEST_CASE("a sequence may stand in any order", "[rules]") {
    CHECK(findings_under(R"(kind = "sequence", column = "n")", "3,,\n1,,\n4,,\n2,,\n").empty());
}

TEST_CASE("a formula is exact, and keeps the order of operations", "[rules]") {
    for (const char* check :
         {"[a] + [b] = 0.3", "1 + [n] * 3 = 7", "(1 + [n]) * 3 = 9", "9 - [n] - 3 = 4", "-[n] < 0",
          "[a] <> [b]", "[n] >= 2", "[n] <= 2"}) {
        CAPTURE(check);
        CHECK(findings_under(formula_of(check), "2,0.1,0.2\n").empty());
    }
    for (const char* check : {"[a] = [b]", "[n] > 2", "[n] < 2", "[n] <> 2"}) {
        CAPTURE(check);
        CHECK(findings_under(formula_of(check), "2,0.1,0.2\n") == "formula@2");
    }
    CHECK(findings_under(formula_of("[a] = [b]") + ", tolerance = 0.01",
                         "1,1.00,1.01\n2,1.02,1.00\n") == "formula@3");
}

TEST_CASE("a formula that overflows never holds", "[rules]") {
    CHECK(findings_under(formula_of("[n] * [n] = [n] * [n]"), std::string(28, '9') + ",,\n") ==
          "formula@2");
}

TEST_CASE("a malformed formula is an error in the schema", "[rules]") {
    for (const char* check : {"", "[a]", "[a] = ", "[a] = ([b]", "[a] = [c]", "[a] / 2 = [b]",
                              "[a] = [b] = [n]", "[a = 1"}) {
        CAPTURE(check);
        CHECK_THROWS_AS(findings_under(formula_of(check), "1,1,1\n"), Error);
    }
    CHECK_THROWS_AS(findings_under(formula_of(std::string(100'000, '(')), "1,1,1\n"), Error);
}

} // namespace rowcall::test

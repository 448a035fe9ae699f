#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("a pattern rejects one cell among many, however it could span cells", "[engine]") {
    struct Example {
        std::string_view pattern;
        std::string_view valid;
        std::string_view invalid;
    };
    for (const auto& [pattern, valid, invalid] : std::initializer_list<Example>{
             {"[A-Z]{2}[0-9]+", "AB12", "AB12x"},
             {"^a$|^b$", "a", "ab"},
             {"a[^x]*", "ab", "b"},
             {"a(?s:.*)", "ab", "b"},
             {R"(a[\s\w]*)", "ab", "b"},
             {R"(a\D*)", "ab", "b"},
             {R"((?i)a\P{Greek}*)", "ab", "b"},
             {R"(a(\nb)?)", "a", "b"},
             {R"(a\C*)", "ab", "b"},
             {R"(\Aa\z)", "a", "b"},
             {"a", "a", "\"a\na\""},
             {R"(e\pM*)", "e", "e\u0301"},
         }) {
        CAPTURE(pattern);
        const std::string schema = fmt::format(
            "column = [{{ name = 'code', pattern = '{}' }}, {{ name = 'id', type = 'integer' }}]",
            pattern);
        std::string csv = "code,id\n";
        for (int row = 2; row <= 300; ++row) {
            csv.append(row == 150 ? invalid : valid).append(",0\n");
        }
        const Result result = check_text(schema, csv);
        std::vector<std::uint64_t> rows;
        result.for_each_finding([&](const Finding& finding) {
            CHECK(finding.cause->code == FindingCode::bad_pattern);
            rows.push_back(finding.row);
        });
        CHECK(rows == std::vector<std::uint64_t>{150});
    }
}

} // namespace rowcall::test

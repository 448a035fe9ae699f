#include <zlib.h>

#include <array>

#include <fmt/format.h>

#include "properties/ledger_generator.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

/// A column whose cells may have any of `valid_formats`, and none of `conflicting_formats`.
struct FormattedColumn {
    std::string_view keys;
    std::vector<std::string_view> valid_formats;
    std::vector<std::string_view> conflicting_formats;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a failed allocation may end the test
const std::array formatted_columns = {
    FormattedColumn{
        R"(type = "money", symbol = "€")",
        {"General", "#,##0.00", "[$€-407]#,##0.00", R"(#,##0.00\ [$EUR];[Red]\-#,##0.00\ [$EUR])"},
        {R"("$"#,##0.00)", "[$¥-411]#,##0", "0.00 CHF", "0%", R"(0.00" Cr")", "d-mmm", "[h]:mm",
         "h:mm"}},
    FormattedColumn{
        R"(type = "money")",
        {"[$$-409]0.00", R"(_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_))",
         "0.00 [$USD]"},
        {"[$£-809]0.00", R"(0.00\ "zł")", "0.0%", R"("Dr "0.00)", R"(\(0.00\);0.00)",
         "yyyy-mm-dd"}},
    FormattedColumn{R"(type = "decimal")",
                    {"0%", "0.00%", "0.0%;[Red]-0.0%"},
                    {"General", "0.00", R"(0"%")", "[mm]:ss"}},
    FormattedColumn{R"(type = "text")",
                    {"00000", R"("INV-"0000)", "0.00", "General"},
                    {"d-mmm", "mmm-yy", "dd/mm/yyyy", "0.00E+00"}}};

std::string make_formatted_workbook(const std::vector<std::string_view>& codes,
                                    const std::vector<int>& values) {
    std::string rows = make_sheet_xml({{"value"}});
    auto styled_parts = make_workbook_parts({});
    std::map<std::string_view, std::size_t> styles;
    for (std::size_t index = 0; index < codes.size(); ++index) {
        if (!styles.contains(codes[index])) {
            styles[codes[index]] = add_number_format(styled_parts, codes[index]);
        }
        rows += fmt::format(R"(<row r="{}"><c s="{}"><v>{}</v></c></row>)", index + 2,
                            styles[codes[index]], values[index]);
    }
    auto parts = make_workbook_parts({{"Data", rows}});
    parts["xl/styles.xml"] = styled_parts["xl/styles.xml"];
    return make_zip(parts);
}

std::string compress_gzip(std::string text, int level) {
    z_stream stream{};
    REQUIRE(deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) ==
            Z_OK);
    std::string packed(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace

TEST_CASE("one cell with a conflicting number format rejects a valid workbook") {
    for (unsigned seed = 0; seed < 80; ++seed) {
        RandomGenerator random(seed);
        const FormattedColumn& column = formatted_columns[seed % formatted_columns.size()];
        const std::string schema =
            fmt::format(R"(column = [{{ name = "value", {} }}])", column.keys);
        std::vector<std::string_view> codes(2 + random.below(30));
        std::vector<int> values;
        for (std::string_view& code : codes) {
            code = column.valid_formats[random.below(column.valid_formats.size())];
            values.push_back(random.between(40'000, 49'999)); // each is also a plausible date
        }
        CAPTURE(seed, schema, codes, values);
        const Result valid =
            check_text(schema, make_formatted_workbook(codes, values), {}, random.execution());
        REQUIRE(get_findings(valid).empty());

        const std::size_t index = random.below(codes.size());
        codes[index] = column.conflicting_formats[random.below(column.conflicting_formats.size())];
        CAPTURE(index, codes[index]);
        const std::string workbook = make_formatted_workbook(codes, values);
        const Result changed = check_text(schema, workbook, {}, random.execution());
        REQUIRE_FALSE(changed.accepted);
        REQUIRE(format_json(changed) ==
                format_json(check_text(schema, workbook, {}, {.simd = nullptr})));
    }
}

TEST_CASE("a compressed file has the report of its content") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const std::string csv = ledger.csv(random);
        const std::string content = seed % 4 == 0 ? ledger.workbook() : csv;
        CAPTURE(seed, ledger.schema(), csv);
        const Result expected = check_text(ledger.schema(), content);
        REQUIRE(expected.accepted);
        const std::size_t split = random.below(content.size());
        for (const std::string& packed : {compress_gzip(content, 6), make_zip({{"table", content}}),
                                          compress_gzip(content.substr(0, split), 1) +
                                              compress_gzip(content.substr(split), 0)}) {
            REQUIRE(format_json(check_text(ledger.schema(), packed, {}, random.execution())) ==
                    format_json(expected));
        }
    }
}

TEST_CASE("a gzip file that is cut at any byte is rejected") {
    for (unsigned seed = 0; seed < 3; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        ledger.rows.resize(std::min<std::size_t>(ledger.rows.size(), 6));
        const std::string packed = compress_gzip(ledger.csv(random), static_cast<int>(4 * seed));
        for (std::size_t size = 0; size < packed.size(); ++size) {
            CAPTURE(seed, size);
            const Result result =
                check_text(ledger.schema(), packed.substr(0, size), {}, random.execution());
            REQUIRE_FALSE(result.accepted);
            REQUIRE((size < 2 || get_findings(result) == "not-a-table@0"));
        }
    }
}

} // namespace rowcall::test

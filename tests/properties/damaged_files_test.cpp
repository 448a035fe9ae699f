#include "properties/ledger_generator.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

std::string damaged(std::string text, RandomGenerator& random) {
    for (int count = random.between(1, 6); count > 0; --count) {
        const std::size_t at = random.below(text.size());
        const std::size_t size = random.pick({0, 0, 1, 9});
        text.replace(
            at, size,
            random.pick({"\"", "\"", "\"\"", "\n", "\r", ",", ";", "\t", "\xFF", "=", " "}));
    }
    return text;
}

std::uint64_t lines_in(std::string_view text) {
    std::uint64_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_last = at + 1 == text.size();
        count += is_last || text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n') ? 1 : 0;
    }
    return count;
}

} // namespace

TEST_CASE("the line account of a damaged file adds up", "[properties]") {
    for (unsigned seed = 0; seed < 400; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        if (ledger.schema().contains("utf-16")) {
            continue; // its line ends are not single bytes
        }
        const std::string csv = damaged(ledger.csv(random), random);
        CAPTURE(seed, ledger.schema(), csv);
        const Result result = check_text(ledger.schema(), csv, {}, random.execution());

        const LineCounts& lines = result.lines;
        REQUIRE(lines.total == lines_in(csv));
        REQUIRE(lines.total == lines.title + lines.header + lines.rows + lines.continued +
                                   lines.blank + lines.skipped + lines.footer);
        REQUIRE(result.rows.in_file == lines.rows);
        REQUIRE(result.rows.accepted == (result.accepted ? lines.rows : 0));
    }
}

TEST_CASE("a report is the same for every reader, thread count and block size", "[properties]") {
    for (unsigned seed = 0; seed < 100; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        const std::string csv = damaged(ledger.csv(random), random);
        CAPTURE(seed, ledger.schema(), csv);
        const std::string plain =
            format_json(check_text(ledger.schema(), csv, {}, {.simd = nullptr}));

        for (const SimdTarget& target : get_simd_targets()) {
            CAPTURE(target.name);
            REQUIRE(format_json(check_text(ledger.schema(), csv, {}, {.simd = &target})) == plain);
        }
        ExecutionOptions execution = random.execution();
        execution.block_size = seed % 20 == 0 ? 1 + seed / 20 : execution.block_size;
        REQUIRE(format_json(check_text(ledger.schema(), csv, {}, execution)) == plain);
    }
}

TEST_CASE("vector code reads quotation marks in unquoted cells as plain code does",
          "[properties]") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        RandomGenerator random(seed);
        const std::string schema =
            std::string(seed % 5 == 0 ? "file = { quote = \"none\" }\n" : "") +
            R"(column = [{ name = "a" }, { name = "b" }, { name = "c" }])";
        std::string csv = "a,b,c\n";
        for (int cell = 1; cell <= 60; ++cell) {
            csv += random.one_in(15) ? random.pick({R"( "pad")", R"("pad" )", R"(="007")",
                                                    R"("x"y)", "\"open", "\"two\nlines\""})
                                     : random.pick({"plain", R"(12" pipe)", R"(5")", R"(a""b)",
                                                    R"(a "b" c)", R"("x,y")", R"("x""y")"});
            csv += cell % 3 == 0 ? '\n' : ',';
        }
        CAPTURE(seed, schema, csv);
        const std::string plain = format_json(check_text(schema, csv, {}, {.simd = nullptr}));

        for (const SimdTarget& target : get_simd_targets()) {
            CAPTURE(target.name);
            REQUIRE(format_json(check_text(schema, csv, {}, {.simd = &target})) == plain);
        }
        REQUIRE(format_json(check_text(schema, csv, {}, random.execution())) == plain);
    }
}

TEST_CASE("a report is the same from a file and from a pipe", "[properties]") {
    const TempDirectory directory;
    for (unsigned seed = 0; seed < 12; ++seed) {
        RandomGenerator random(seed);
        LedgerGenerator ledger(random);
        ledger.rows.resize(seed < 3 ? 8000 : ledger.rows.size(),
                           Cells(ledger.rows[0])); // many blocks
        const std::string csv = damaged(ledger.csv(random), random);
        CAPTURE(seed);
        directory.write("rowcall.toml", ledger.schema());
        directory.write("in", seed % 3 == 0 ? ledger.workbook() : csv);

        const Run file = directory.shell("rowcall check - --format json --threads 1 < in");
        const Run pipe = directory.shell("cat in | rowcall check - --format json --threads 4");
        REQUIRE(file.out.contains("verdict"));
        REQUIRE(pipe.status == file.status);
        REQUIRE((pipe.out == file.out));
    }
}

} // namespace rowcall::test

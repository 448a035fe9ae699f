#include <fmt/format.h>
#include <minizip/unzip.h>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

using Parts = std::map<std::string, std::string>;

Parts unpack_workbook(const std::string& path) {
    Parts parts;
    unzFile zip = unzOpen(path.c_str());
    for (int at = unzGoToFirstFile(zip); at == UNZ_OK; at = unzGoToNextFile(zip)) {
        unz_file_info info{};
        char name[256] = {};
        unzGetCurrentFileInfo(zip, &info, name, sizeof name - 1, nullptr, 0, nullptr, 0);
        std::string& content = parts[name] = std::string(info.uncompressed_size, '\0');
        unzOpenCurrentFile(zip);
        unzReadCurrentFile(zip, content.data(), static_cast<unsigned>(content.size()));
        unzCloseCurrentFile(zip);
    }
    unzClose(zip);
    return parts;
}

/// The workbook after someone typed over a text.
std::string replace_cell_text(Parts parts, const std::string& from, const std::string& to) {
    for (auto& [name, content] : parts) {
        content = replace_all(content, fmt::format(">{}<", from), fmt::format(">{}<", to));
    }
    return make_zip(parts);
}

std::string join_parts(const Parts& parts, std::string_view name_part) {
    std::string text;
    for (const auto& [name, content] : parts) {
        text += name.contains(name_part) ? content : "";
    }
    return text;
}

constexpr std::string_view ledger_schema = R"(column = [
  { name = "date", type = "date", format = "dd.mm.yyyy" },
  { name = "code", raw = true },
  { name = "amount", type = "money", decimal = ",", grouping = "." },
])";

Parts make_marked_copy(std::string_view data) {
    const TempDirectory directory;
    directory.write("rowcall.toml", ledger_schema);
    directory.write("in", data);
    REQUIRE(directory.shell("rowcall check in --report marked.xlsx").status == 1);
    return unpack_workbook(directory.path("marked.xlsx"));
}

/// The clean rows of a workbook that must pass with no warning.
std::string check_strictly(const std::string& workbook) {
    const TempDirectory directory;
    directory.write("rowcall.toml", ledger_schema);
    directory.write("in.xlsx", workbook);
    const Run run = directory.shell("rowcall check in.xlsx --strict --output clean.csv");
    INFO(run.out << run.err);
    REQUIRE(run.status == 0);
    return directory.read("clean.csv");
}

} // namespace

TEST_CASE("A fixed marked copy of a CSV file passes, with no cell changed", "[export]") {
    const Parts marked = make_marked_copy(
        "Ledger\n\ndate;code;amount\n"
        "25.01.2026;00731;1.200,5\n"
        "1/26/2026;=A1;2\n"
        "27.01.2026;\"a_x0041_\nb\";-3,00\n");
    CHECK(join_parts(marked, "comments").contains(R"(ref="A5")"));
    CHECK(join_parts(marked, "comments").contains("bad-date"));
    CHECK_FALSE(join_parts(marked, "worksheets").contains("<f>"));
    CHECK(join_parts(marked, ".xml").contains("rows accepted"));
    CHECK(check_strictly(replace_cell_text(marked, "1/26/2026", "26.01.2026")) ==
          "date,code,amount\n"
          "2026-01-25,00731,1200.50\n"
          "2026-01-26,=A1,2.00\n"
          "2026-01-27,\"a_x0041_\nb\",-3.00\n");
}

TEST_CASE("A fixed marked copy of a workbook keeps its typed cells", "[export]") {
    const Parts marked = make_marked_copy(
        make_workbook({{"March", make_sheet_xml({{"date", "code", "amount"}}) +
                                     R"(<row><c s="1"><v>46047</v></c><c s="3"><v>610</v></c>)"
                                     R"(<c><v>1200.5</v></c></row>)"
                                     R"(<row><c s="1"><v>46048</v></c><c><v>4006381333931</v></c>)"
                                     R"(<c t="inlineStr"><is><t>twelve</t></is></c></row>)"}}));
    CHECK(join_parts(marked, "comments").contains(R"(ref="C3")"));
    CHECK(check_strictly(replace_cell_text(marked, "twelve", "12,00")) ==
          "date,code,amount\n2026-01-25,0610,1200.50\n2026-01-26,4006381333931,12.00\n");
}

TEST_CASE("A template keeps typed text as it is, and passes once filled", "[export]") {
    const TempDirectory directory;
    directory.write("rowcall.toml", ledger_schema);
    REQUIRE(directory.shell("rowcall template --output blank.xlsx").status == 0);
    const Parts blank = unpack_workbook(directory.path("blank.xlsx"));
    CHECK(blank.at("xl/worksheets/sheet1.xml").contains(R"(state="frozen")"));
    CHECK((blank.at("xl/styles.xml").contains(R"(formatCode="@")") ||
           blank.at("xl/styles.xml")
               .contains(R"(numFmtId="49")"))); // the two names of the text format
    Parts filled = blank;
    filled["xl/worksheets/sheet1.xml"] =
        replace_all(blank.at("xl/worksheets/sheet1.xml"), "<v>1234.56<", "<v>7.25<");
    CHECK(join_parts(blank, ".xml").contains(">[format: a date in dd.mm.yyyy]<"));
    CHECK(check_strictly(replace_cell_text(filled, "Sample text", "00731")) ==
          "date,code,amount\n2026-01-31,00731,7.25\n");
}

TEST_CASE("A marked copy of many pages keeps every row, whatever the thread count", "[export]") {
    const TempDirectory directory;
    directory.write("rowcall.toml", ledger_schema);
    std::string csv = "date;code;amount\n";
    for (int row = 0; row < 9000; ++row) {
        csv += fmt::format("31.01.2026;<r>_x0041_&{};1,50\n", row);
    }
    directory.write("in.csv", csv);
    REQUIRE(
        directory
            .shell("rowcall check in.csv --threads 1 --report one.xlsx --output expected.csv && "
                   "rowcall check in.csv --threads 3 --report three.xlsx")
            .status == 0);
    const std::string workbook = read_file(directory.path("one.xlsx"));
    CHECK((workbook == read_file(directory.path("three.xlsx"))));
    CHECK((check_strictly(workbook) == read_file(directory.path("expected.csv"))));
    CHECK(directory.shell("unzip -tq three.xlsx").status == 0);
}

TEST_CASE("A template offers a column's values in a drop-down", "[export]") {
    const TempDirectory directory;
    directory.write("rowcall.toml",
                    "column = [{ name = 'type', values = ['sale', 'gift, other'] }]");
    REQUIRE(directory.shell("rowcall template --output blank.xlsx").status == 0);
    const Parts blank = unpack_workbook(directory.path("blank.xlsx"));
    CHECK(blank.at("xl/worksheets/sheet1.xml").contains(R"(<dataValidation type="list")"));
    CHECK(join_parts(blank, ".xml").contains(">gift, other<"));
}

} // namespace rowcall::test

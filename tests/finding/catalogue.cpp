#include "finding/catalogue.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

std::string example_workbook(const std::string& data) {
    std::map<std::string, std::vector<std::vector<std::string>>> rows;
    std::string sheet;
    std::istringstream lines(data);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('[')) {
            sheet = line.substr(1, line.size() - 2);
            continue;
        }
        auto& row = rows[sheet].emplace_back();
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, ',');) {
            row.push_back(cell);
        }
    }
    Sheets sheets;
    for (const auto& [name, cells] : rows) {
        sheets.emplace_back(name, make_sheet_xml(cells));
    }
    auto parts = make_workbook_parts(sheets);
    const std::size_t percent_style = add_number_format(parts, "0%");
    std::string& xml = parts.at("xl/worksheets/sheet1.xml");
    const auto get_cell_xml = [](std::string_view text) {
        return fmt::format(R"(t="inlineStr"><is><t xml:space="preserve">{}</t></is>)", text);
    };
    xml =
        replace_all(xml, get_cell_xml("19%"), fmt::format(R"(s="{}"><v>0.19</v>)", percent_style));
    if (xml.contains("(merged)")) {
        xml = replace_all(xml, get_cell_xml("(merged)"), ">");
        xml = replace_all(xml, "</sheetData>",
                          R"(</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>)");
    }
    return make_zip(parts);
}

std::string example_file(const Example& example) {
    const std::string data = replace_all(std::string(example.data), "(and 20,000 more columns)",
                                         replace_all(std::string(20'000, ','), ",", "x,"));
    return data.starts_with('[') ? example_workbook(data) : data;
}

/// Without regard to where lines are wrapped.
std::string unspaced(std::string_view text) {
    return replace_all(replace_all(std::string(text), "\n", ""), " ", "");
}

} // namespace

TEST_CASE("Every example yields its code", "[finding]") {
    for (const CodeEntry& entry : get_catalogue()) {
        const TempDirectory directory;
        const std::string other = directory.write("other.csv", entry.example.other);
        CheckOptions options;
        if (entry.example.schema.contains("variance")) {
            options.baseline = open_file(other);
        }
        const Checker checker(
            *load_schema(*open_file(directory.write("schema.toml", entry.example.schema))),
            options);
        const InputPtr input = make_memory_input("in", example_file(entry.example));
        const Result result = entry.properties.needs_series
                                  ? checker.check_series(std::vector{input, open_file(other)})
                                  : checker.check(input);
        INFO(entry.name << ": " << format_json(result));
        CHECK(std::ranges::contains(result.causes, entry.code, &FindingGroup::code));
    }
}

TEST_CASE("Explain lists every code, and gives its meaning and the fix", "[finding]") {
    const TempDirectory directory;
    const Run list = directory.shell("rowcall explain");
    CHECK(list.status == 0);
    for (const CodeEntry& entry : get_catalogue()) {
        const Run run = directory.shell("rowcall explain " + std::string(entry.name));
        INFO(entry.name << ": " << run.out << run.err);
        CHECK(list.out.contains(entry.name));
        CHECK(run.status == 0);
        CHECK(unspaced(run.out).contains(unspaced(entry.meaning)));
        CHECK(unspaced(run.out).contains(unspaced(entry.remedy)));
    }
}

TEST_CASE("A statement agrees in number with its count", "[finding]") {
    CHECK(format_statement(FindingCode::bad_date, 1, "a date") == "1 cell is not a date");
    CHECK(format_statement(FindingCode::bad_date, 1412, "a date") == "1,412 cells are not a date");
    for (const CodeEntry& entry : get_catalogue()) {
        const std::string said = format_statement(entry.code, 1, "x") +
                                 format_statement(entry.code, 2, "x") +
                                 format_sentence(entry.code, "x");
        INFO(said);
        CHECK(said.find_first_of("[|]{}") == std::string::npos);
    }
}

} // namespace rowcall::test

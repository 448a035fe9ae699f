#include <sstream>

#include <pugixml.hpp>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

/// The report on a file whose name, header and bad cells look like markup and commands.
std::string make_markup_report(const std::string& format) {
    const TempDirectory directory;
    directory.write("rowcall.toml", "column = [{ name = 'a<b', type = 'money' }, { name = 'id' }]");
    directory.write("<i>&,x:.csv",
                    "a<b,id,<u>\n"
                    "]]></failure><b>&amp;,1,\n"
                    "\"x\n::error::made up\r::stop-commands::x %0A\",2,\n"
                    "</script><!--,3,\n"
                    "\x01\xFF\xEF\xBF\xBE,4,\n");
    const Run run = directory.shell("rowcall check ./*.csv --format " + format);
    REQUIRE(run.status == 1);
    return run.out;
}

} // namespace

TEST_CASE("Cell text cannot break the JUnit report", "[report]") {
    const std::string xml = make_markup_report("junit");
    INFO(xml);
    pugi::xml_document document;
    REQUIRE(document.load_string(xml.c_str()));
    CHECK(document.select_nodes("//b | //i | //u").empty());
    CHECK(
        pugi::xpath_query("string(/)").evaluate_string(document).contains("]]></failure><b>&amp;"));
    // XML forbids these, though this parser lets them pass.
    for (const char* forbidden : {"\x01", "\xFF", "\xEF\xBF\xBE", "&#1;", "]]>"}) {
        CHECK_FALSE(xml.contains(forbidden));
    }
}

TEST_CASE("Cell text is never markup in the HTML report", "[report]") {
    const std::string html = make_markup_report("html");
    for (const char* markup : {"<i>", "<u>", "a<b", "<b>&amp;", "</failure>", "<!--", "\xFF"}) {
        INFO(markup);
        CHECK_FALSE(html.contains(markup));
    }
    CHECK(html.contains("&lt;/script"));
}

TEST_CASE("Cell text cannot start a workflow command", "[report]") {
    const std::string commands = make_markup_report("github");
    INFO(commands);
    CHECK_FALSE(commands.contains("\r"));
    CHECK(commands.contains("%250A"));
    std::istringstream lines(commands);
    int errors = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("::error file=./<i>&%2Cx%3A.csv,line=")) {
            ++errors;
        } else {
            CHECK((line.starts_with("::warning file=") || line.starts_with("::notice title=")));
        }
    }
    CHECK(errors == 4);
}

} // namespace rowcall::test

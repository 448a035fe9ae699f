#include "line_count/independent_counter.hpp"

#include "rowcall/error.hpp"
#include "support/catch.hpp"

namespace rowcall {
namespace {

/// Adds the blocks from last to first, as threads might.
LineTally count_in_blocks(std::unique_ptr<IndependentCounter> counter, std::string_view text,
                          std::size_t block_size, char delimiter = ',') {
    for (std::size_t block = (text.size() + block_size - 1) / block_size; block-- > 0;) {
        counter->add(block, text.substr(block * block_size, block_size));
    }
    return counter->get_tally(delimiter);
}

} // namespace

TEST_CASE("LF, CRLF and a lone CR each end one line, at any block boundary", "[line_count]") {
    constexpr std::string_view text = "a\r\nb\rc\n\r\r\n\n\"d\r\ne\"\r";
    for (std::size_t size = 1; size <= text.size(); ++size) {
        CAPTURE(size);
        const LineTally tally = count_in_blocks(make_text_line_counter(), text, size);
        CHECK(tally.line_count == 8);
        CHECK(tally.empty_line_count == 3);
    }
}

TEST_CASE("a line is empty if it has only padding and the file's delimiter", "[line_count]") {
    constexpr std::string_view text = "\uFEFF\n;;\n, ,\r\n\"\";\u00A0\n;,\naa\n;;;a\n;";
    for (std::size_t size = 1; size <= text.size(); ++size) {
        CAPTURE(size);
        CHECK(count_in_blocks(make_text_line_counter(), text, size, ';').empty_line_count == 4);
        CHECK(count_in_blocks(make_text_line_counter(), text, size, ',').empty_line_count == 2);
    }
}

TEST_CASE("row tags are counted at any block boundary, and similar tags never", "[line_count]") {
    constexpr std::string_view text =
        R"(<row r="1"><t>a row </t></row><row/><x:row></x:row><rowBreaks/><arrow/><xdr:row>)";
    for (std::size_t size = 1; size <= text.size(); ++size) {
        CAPTURE(size);
        CHECK(count_in_blocks(make_sheet_row_counter(), text, size).line_count == 3);
    }
}

TEST_CASE("a sheet's row is empty if it has no value and no formula", "[line_count]") {
    constexpr std::string_view text =
        R"(<row><c><v>1</v></c><c r="B1" s="2"/><c r="C1" s="2"/></row><row><c r="A2" s="1"/></row>)"
        R"(<x:row><x:c><x:is><x:t>v</x:t></x:is></x:c></x:row><row/><row><c><f si="0"/></c></row>)"
        R"(<row></row></sheetData><xm:f>A1</xm:f>)";
    for (std::size_t size = 1; size <= text.size(); ++size) {
        CAPTURE(size);
        const LineTally tally = count_in_blocks(make_sheet_row_counter(), text, size);
        CHECK(tally.line_count == 6);
        CHECK(tally.empty_line_count == 3);
    }
}

TEST_CASE("every block boundary counts, however many there are", "[line_count]") {
    std::string text;
    for (int row = 0; row < 5000; ++row) {
        text += "<row/>";
    }
    CHECK(count_in_blocks(make_sheet_row_counter(), text, 1).line_count == 5000);
}

TEST_CASE("a last line without a line end is counted once", "[line_count]") {
    const auto counter = make_text_line_counter();
    CHECK(counter->get_tally(',').line_count == 0);
    counter->add(0, "a\nb");
    CHECK(counter->get_tally(',').line_count == 2);
    counter->add(1, "\r");
    counter->add(2, "");
    CHECK(counter->get_tally(',').line_count == 2);
}

TEST_CASE("a block that one reader missed stops the check", "[line_count]") {
    const auto counter = make_text_line_counter();
    counter->add(0, "a\nb\n");
    counter->add(2, "e\nf\n");
    CHECK_THROWS_AS(verify_line_count("in.csv", {6}, counter->get_tally(',')), Error);
    counter->add(1, "c\nd\n");
    CHECK_NOTHROW(verify_line_count("in.csv", {6}, counter->get_tally(',')));
    CHECK_THROWS_AS(verify_line_count("in.csv", {4}, counter->get_tally(',')), Error);
}

TEST_CASE("a row that the main reader takes for a blank line stops the check", "[line_count]") {
    const LineTally second = count_in_blocks(make_text_line_counter(), "a\n\nb\n", 64);
    CHECK_NOTHROW(verify_line_count("in.csv", {3, 1}, second));
    CHECK_THROWS_AS(verify_line_count("in.csv", {3, 2}, second), Error);
}

} // namespace rowcall

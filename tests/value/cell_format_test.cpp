#include "value/cell_format.hpp"

#include <sstream>

#include "support/catch.hpp"
#include "support/support.hpp"
#include "value/cell_display.hpp"
#include "value/currency_symbol.hpp"
#include "value/digits.hpp"
#include "value/number.hpp"

namespace rowcall::test {
namespace {

std::string display_stored_value(const std::string& code, std::string_view stored,
                                 DisplayPrecision precision = DisplayPrecision::rounded) {
    constexpr std::int64_t per_day = std::int64_t{seconds_per_day} * 1000;
    const CellFormat format(code);
    const FormatSection* section = format.find_date_section();
    if (section == nullptr) {
        return format_displayed({stored, CellKind::number, &format}, precision);
    }
    const auto milliseconds = static_cast<std::int64_t>(
        round_decimal(*parse_plain_number(stored) * Decimal{per_day}, 0).units);
    return section->category == FormatSection::Category::duration
               ? format_section_date(*section, 0, milliseconds)
               : format_section_date(*section,
                                     *convert_serial_to_day(milliseconds / per_day, false),
                                     milliseconds % per_day);
}

} // namespace

TEST_CASE("a cell is displayed as LibreOffice displays it") {
    std::istringstream lines(
        read_file(get_source_directory() + "/tests/value/libreoffice-displays.tsv"));
    int case_count = 0;
    for (std::string line; std::getline(lines, line);) {
        if (!line.contains('\t')) {
            continue;
        }
        const std::size_t first = line.find('\t');
        const std::size_t last = line.rfind('\t');
        CAPTURE(line);
        CHECK(
            display_stored_value(line.substr(0, first), line.substr(first + 1, last - first - 1)) ==
            line.substr(last + 1));
        ++case_count;
    }
    CHECK(case_count > 600);
}

TEST_CASE("no digit and no sign is lost at full precision") {
    constexpr auto full = DisplayPrecision::full;
    CHECK(display_stored_value("0.00", "4000.126", full) == "4000.126");
    CHECK(display_stored_value("\"No. \"0000\"/A\"", "12.5", full) == "No. 0012.5/A");
    CHECK(display_stored_value("#,##0,\"k\"", "1234567", full) == "1,234.567k");
    CHECK(display_stored_value("# ?/?", "0.123", full) == "0.123");
    CHECK(display_stored_value(";;;", "42", full) == "42");
    CHECK(display_stored_value("[=0]\"nil\";0.00", "-5", full) == "-5.00");
}

TEST_CASE("a format's currency is found in brackets, in quotation marks and bare") {
    const auto get_currency = [](const char* code) {
        return CellFormat(code).sections().front().currency;
    };
    CHECK(get_currency("[$€-x-euro2]\\ #,##0.00") == "€");
    CHECK(get_currency("#,##0.00\\ [$CHF]") == "CHF");
    CHECK(get_currency("_-\"R$\"\\ * #,##0.00_-") == "R$");
    CHECK(get_currency("#,##0.00\\ \\z\\ł") == "zł");
    CHECK(get_currency("USD 0.00") == "USD");
    CHECK(get_currency("0.00\" €/kg\"") == "€");
    CHECK(get_currency("#,##0.00\\ _€").empty());
    CHECK(get_currency("[$-409]0\" PCS\"").empty());
}

TEST_CASE("symbols are compatible if one currency can have both") {
    CHECK(can_be_same_currency("$", "CAD"));
    CHECK(can_be_same_currency("kr.", "DKK"));
    CHECK(can_be_same_currency("¥", "円"));
    CHECK_FALSE(can_be_same_currency("USD", "CAD"));
    CHECK_FALSE(can_be_same_currency("US$", "A$"));
    CHECK_FALSE(can_be_same_currency("€", "$"));
}

TEST_CASE("the built-in ids of ECMA-376 have their categories") {
    for (unsigned id = 0; id < 170; ++id) {
        const CellFormat format{std::string(get_builtin_format_code(id))};
        const FormatSection& section = format.sections().front();
        const auto is_in = [&](unsigned first, unsigned last) { return id >= first && id <= last; };
        CAPTURE(id);
        CHECK((format.find_date_section() != nullptr) ==
              (is_in(14, 22) || is_in(27, 36) || is_in(45, 47) || is_in(50, 58) || is_in(71, 81)));
        CHECK((section.category == FormatSection::Category::duration) == (id == 46 || id == 79));
        CHECK((section.percent_count == 1) == (is_in(9, 10) || is_in(67, 68)));
        CHECK_FALSE(format.is_identifier());
    }
}

} // namespace rowcall::test

#include "value/number.hpp"

#include "support/catch.hpp"
#include "value/fast_number_parser.hpp"

namespace rowcall {
namespace {

std::string number_in(std::string_view text, const NumberFormat& format = {}) {
    const std::optional<Decimal> number = parse_number(text, format);
    return number ? number->to_string() : "none";
}

} // namespace

TEST_CASE("a plain number keeps its decimals, and nothing else is a number", "[value]") {
    CHECK(number_in("-1234.50") == "-1234.50");
    CHECK(number_in("+.5") == "0.5");
    CHECK(number_in("-0.00") == "0.00");
    CHECK(number_in("12345678901234567890123456.78") == "12345678901234567890123456.78");
    CHECK(number_in(std::string(40, '9')) == "none");
    for (const char* text : {"", "-", ".", "1.", "1.2.3", "1,200", "1 2", "--1", "+-1", "1-", "(1)",
                             "1e3", "$1", "NaN", "0x10", "−1", "１"}) {
        CAPTURE(text);
        CHECK(number_in(text) == "none");
    }
    CHECK(number_in("1.200", {.scale = 2}) == "none");
    CHECK(number_in("1.5e3", {.exponent = true}) == "1500");
    CHECK(number_in("1e999999999999", {.exponent = true}) == "none");
}

TEST_CASE("grouping is optional, but complete where present", "[value]") {
    const NumberFormat commas{.grouping = ","};
    CHECK(number_in("1,234,567.8", commas) == "1234567.8");
    CHECK(number_in("1234567.8", commas) == "1234567.8");
    for (const char* text : {"1,23", "1234,567", "1,234567", "0,123", ",123", "1,,234", "1.234,567",
                             "12,34,567", "1,"}) {
        CAPTURE(text);
        CHECK(number_in(text, commas) == "none");
    }
    CHECK(number_in("12,34,567", {.grouping = ",", .indian_groups = true}) == "1234567");
    CHECK(number_in("1\u202F234,5", {.decimal = ",", .grouping = " "}) == "1234.5");
}

TEST_CASE("signs and symbols pass only as declared", "[value]") {
    CHECK(number_in("(5)", {.negative = {.brackets = true}}) == "-5");
    CHECK(number_in("-5", {.negative = {.brackets = true}}) == "none");
    CHECK(number_in("(-5)", {.negative = {.minus = true, .brackets = true}}) == "none");
    CHECK(number_in("5-", {.negative = {.trailing_minus = true}}) == "-5");
    CHECK(number_in("−5", {.negative = {.unicode_minus = true}}) == "-5");
    CHECK(number_in("5 DR", {.negative = {.dr = true}}) == "-5");
    CHECK(number_in("5 CR", {.negative = {.dr = true}}) == "5");
    CHECK(number_in("5 CR", {.negative = {.cr = true}}) == "-5");
    for (const char* text : {"-€5", "€-5", "€ -5", "-5€", "-5 €"}) {
        CAPTURE(text);
        CHECK(number_in(text, {.symbols = {"€"}}) == "-5");
    }
    CHECK(number_in("€5€", {.symbols = {"€"}}) == "none");
    CHECK(number_in("$5", {.symbols = {"€"}}) == "none");
}

TEST_CASE("FastNumberParser accepts just the short texts that are numbers", "[value]") {
    constexpr std::string_view alphabet = "09.-/:"; // the last two lie next to the digits
    const NumberFormat format{.scale = 2};
    const std::string margin(simd_padding, '7');
    std::vector<std::string> wrong;
    for (std::size_t count = 1; count < 56'000; ++count) { // every text of up to six characters
        std::string padded = margin;
        for (std::size_t rest = count; rest > 0; rest = (rest - 1) / alphabet.size()) {
            padded += alphabet[(rest - 1) % alphabet.size()];
        }
        padded += margin;
        const std::string_view text(&padded[simd_padding], padded.size() - 2 * simd_padding);
        const FastNumberParser::ParseResult fast = FastNumberParser(format).read<true>(text);
        const Decimal read{fast.units, static_cast<int>(fast.decimals)};
        if ((fast.accepted ? read.to_string() : "none") != number_in(text, format)) {
            wrong.emplace_back(text);
        }
    }
    CHECK(wrong.empty());
}

} // namespace rowcall

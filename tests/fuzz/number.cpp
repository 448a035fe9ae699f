// FastNumberParser accepts only what `parse_number` reads, and what is written is read back.
// Input: three bytes for the format, then the text.
#include "value/number.hpp"

#include "harness.hpp"
#include "value/fast_number_parser.hpp"

namespace rowcall::fuzz {
namespace {

NumberFormat consume_format(std::string_view& input) {
    constexpr std::string_view marks[][2] = {{".", ""},  {",", ""},  {".", ","}, {",", "."},
                                             {",", " "}, {".", "'"}, {"·", ""},  {".", "’"}};
    const unsigned style = consume_byte(input);
    NumberFormat format{.decimal = std::string(marks[style % 8][0]),
                        .grouping = std::string(marks[style % 8][1]),
                        .indian_groups = (style & 8) != 0,
                        .exponent = (style & 16) != 0};
    if ((style & 32) != 0) {
        format.symbols = {"$", "€", "kr."};
    }
    unsigned signs = consume_byte(input);
    for (const NegativeName& negative : negative_names) {
        format.negative.*negative.flag = (signs & 1) != 0;
        signs >>= 1;
    }
    format.negative.cr = format.negative.cr && !format.negative.dr;
    format.negative.minus = format.negative.minus || format.negative == Negatives{};
    if (const int scale = static_cast<int>(consume_byte(input) % 16); scale < 12) {
        format.scale = scale;
    }
    return format;
}

} // namespace

void try_input(std::string_view input) {
    const NumberFormat format = consume_format(input);
    const std::optional<Decimal> number = parse_number(input, format);

    // Digits and signs in the padding expose a FastNumberParser that reads outside the text.
    const std::string margin = std::string(simd_padding - 3, '7') + "-.7";
    const std::string padded = margin + std::string(input) + margin;
    const std::string_view text(padded.data() + simd_padding, input.size());
    const FastNumberParser fast(format);
    for (const FastNumberParser::ParseResult reading :
         {fast.read<true>(text), fast.read<false>(text)}) {
        require(!reading.accepted || (number && number->units == reading.units &&
                                      number->scale == static_cast<int>(reading.decimals)),
                "an accepted number is what parse_number reads");
    }
    if (number) {
        require(!number->overflowed(), "a number that was read fits");
        require(parse_number(format_number(*number, format), format) == number,
                "a formatted number is read back");
        require(parse_plain_number(number->to_string()) == number, "a plain number is read back");
    }
}

} // namespace rowcall::fuzz

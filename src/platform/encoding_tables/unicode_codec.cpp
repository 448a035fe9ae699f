#include "platform/encoding_tables/unicode_codec.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace rowcall::platform {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t surrogate_count = 0x400; ///< of each kind
constexpr char32_t first_supplementary = 0x10000;
constexpr char32_t max_code_point = 0x10FFFF;

} // namespace

std::optional<UnicodeCodec> UnicodeCodec::find(std::string_view name) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF16", "UTF16LE", "UTF16BE", "UTF-32", "UTF-32LE",
         "UTF-32BE", "UTF32", "UTF32LE", "UTF32BE", "UCS-2", "UCS-2LE", "UCS-2BE", "UCS2",
         "UNICODE"});
    if (!std::ranges::contains(names, name)) {
        return std::nullopt;
    }
    UnicodeCodec codec;
    codec.unit_size_ = name.contains("32") ? 4 : 2;
    codec.has_surrogates_ = name.contains("16");
    codec.is_big_endian_ = name.ends_with("BE");
    codec.is_before_mark_ =
        !name.starts_with("UCS") && !name.ends_with("LE") && !codec.is_big_endian_;
    return codec;
}

char32_t UnicodeCodec::read_unit(std::string_view input) const {
    char32_t unit = 0;
    for (std::size_t index = 0; index < unit_size_; ++index) {
        unit = unit << 8 |
               static_cast<unsigned char>(input[is_big_endian_ ? index : unit_size_ - 1 - index]);
    }
    return unit;
}

void UnicodeCodec::write_unit(char32_t unit, char*& output) const {
    for (std::size_t index = 0; index < unit_size_; ++index) {
        *output++ =
            static_cast<char>(unit >> 8 * (is_big_endian_ ? unit_size_ - 1 - index : index));
    }
}

DecodedCharacter UnicodeCodec::decode(std::string_view input, bool /*at_end*/) {
    if (input.size() < unit_size_) {
        return {ConversionStatus::incomplete_input};
    }
    if (std::exchange(is_before_mark_, false)) {
        for (const bool is_big_endian : {true, false}) {
            is_big_endian_ = is_big_endian;
            if (read_unit(input) == byte_order_mark) {
                return {.size = unit_size_};
            }
        }
    }
    const char32_t unit = read_unit(input);
    if (unit - first_high_surrogate >= 2 * surrogate_count && unit <= max_code_point) {
        return {.code_point = unit, .size = unit_size_};
    }
    if (!has_surrogates_ || unit >= first_low_surrogate) {
        return {ConversionStatus::invalid_input};
    }
    if (input.size() < 2 * unit_size_) {
        return {ConversionStatus::incomplete_input};
    }
    const char32_t low_bits = read_unit(input.substr(unit_size_)) - first_low_surrogate;
    if (low_bits >= surrogate_count) {
        return {ConversionStatus::invalid_input};
    }
    return {.code_point =
                first_supplementary + (unit - first_high_surrogate) * surrogate_count + low_bits,
            .size = 2 * unit_size_};
}

std::size_t UnicodeCodec::encode(char32_t code_point, char* output) {
    const bool needs_pair = unit_size_ == 2 && code_point >= first_supplementary;
    if (needs_pair && !has_surrogates_) {
        return 0;
    }
    char* end = output;
    if (std::exchange(is_before_mark_, false)) {
        write_unit(byte_order_mark, end);
    }
    if (needs_pair) {
        write_unit(first_high_surrogate + (code_point - first_supplementary) / surrogate_count,
                   end);
    }
    write_unit(needs_pair ? first_low_surrogate + code_point % surrogate_count : code_point, end);
    return static_cast<std::size_t>(end - output);
}

} // namespace rowcall::platform

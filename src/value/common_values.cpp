#include "value/common_values.hpp"

#include <algorithm>

#include "text/text.hpp"
#include "value/common_formats.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// `text` up to a time of day, which may be followed by anything.
std::string_view remove_time_of_day(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t gap =
        colon == std::string_view::npos ? colon : text.find_last_of(" T", colon);
    text = trim(text.substr(0, gap));
    text.remove_suffix(text.ends_with(',') ? 1 : 0);
    return text;
}

bool is_common_date(std::string_view text) {
    constexpr std::size_t min_size = 6;
    text = remove_time_of_day(text);
    // Eight digits are more often an account number than a date outside this century.
    if (text.size() < min_size || std::ranges::count_if(text, is_digit) < 3 ||
        (std::ranges::all_of(text, is_digit) && !text.starts_with("20"))) {
        return false;
    }
    return std::ranges::any_of(get_common_date_formats(), [&](const CommonDateFormat& format) {
        return format.loose.parse(text).has_value();
    });
}

CommonValue classify_common_number(std::string_view text) {
    static const std::vector<NumberFormat> formats = with_common_separators({});
    const std::size_t first = text.find_first_of(decimal_digits);
    const std::string_view digits =
        text.substr(first, text.find_last_of(decimal_digits) + 1 - first);
    const bool is_code = digits.size() > 1 && digits[0] == '0' && is_digit(digits[1]);
    if (is_code || (digits.size() + (text.starts_with('+') ? 1 : 0) < text.size() &&
                    !NumberAffixes().add_example(text))) {
        return CommonValue::text;
    }
    CommonValue value = CommonValue::text;
    for (const NumberFormat& format : formats) {
        if (const auto number = parse_number(digits, format)) {
            if (number->scale == 0) { // 1,200 may be a count
                return CommonValue::whole_number;
            }
            value = CommonValue::decimal_number;
        }
    }
    return value;
}

} // namespace

CommonValue classify_common_value(Cell cell) {
    constexpr std::size_t max_size = 48;
    const std::string_view text = trim(cell.text);
    if (text.empty()) {
        return CommonValue::empty;
    }
    if (cell.kind == CellKind::date) {
        return CommonValue::date;
    }
    if (text.size() > max_size || std::ranges::none_of(text, is_digit)) {
        return CommonValue::text;
    }
    if (cell.kind == CellKind::number && text.contains('.')) {
        return CommonValue::decimal_number;
    }
    return is_common_date(text) ? CommonValue::date : classify_common_number(text);
}

} // namespace rowcall

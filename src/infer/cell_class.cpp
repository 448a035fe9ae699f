#include "infer/cell_class.hpp"

#include <algorithm>
#include <ranges>

#include "text/text.hpp"
#include "value/common_formats.hpp"
#include "value/currency_symbol.hpp"
#include "value/date_patterns.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// Whether a run of digits starts with a plausible yyyymmdd.
bool starts_with_compact_date(std::string_view digits) {
    static const DateFormat format("yyyymmdd");
    const auto date_time = format.parse(digits.substr(0, 8));
    return date_time && get_year(date_time->day) >= 1970 && get_year(date_time->day) < 2070;
}

} // namespace

bool is_placeholder(std::string_view text) {
    constexpr std::string_view words[] = {"-",  "--",   "---", "\u2013", "\u2014", "/",  "n/a",
                                          "na", "null", "nil", "none",   "n.a.",   "nan"};
    constexpr std::size_t max_placeholder_size = 8;
    if (text.size() > max_placeholder_size || std::ranges::any_of(text, is_digit)) {
        return false;
    }
    const bool is_accounting_zero =
        text.ends_with('-') && is_currency_symbol(trim(text.substr(0, text.size() - 1)));
    return is_accounting_zero || std::ranges::contains(words, fold_name(text));
}

bool is_ruler(std::string_view raw_text) {
    return raw_text.find_first_not_of("-=*_~+ \t\",;|") == std::string_view::npos;
}

bool is_heading_text(std::string_view text) {
    if (classify_cell(text.substr(0, text.find(' '))) == CellClass::date) {
        return false;
    }
    for (const char delimiter : std::string_view(",;\t|")) {
        for (const auto part : text | std::views::split(delimiter)) {
            if (classify_cell(std::string_view(part)) >= CellClass::amount) {
                return false;
            }
        }
    }
    return std::ranges::any_of(text, [](unsigned char c) { return c >= 'A' && c != '|'; });
}

CellClass classify_cell(std::string_view text) {
    text = trim(text);
    if (std::ranges::none_of(text, is_digit)) {
        return text.empty() || is_placeholder(text) ? CellClass::blank : CellClass::text;
    }
    if (std::ranges::all_of(text, is_digit)) {
        return (text.size() == 8 || text.size() == 14) && starts_with_compact_date(text)
                   ? CellClass::date
                   : CellClass::digits;
    }
    if (parse_common_number(text)) {
        return CellClass::amount;
    }
    const auto is_convincing = [](const DatePattern& pattern) {
        return !pattern.is_weak || pattern.date.contains('/');
    };
    return std::ranges::any_of(infer_date_patterns(text), is_convincing) ? CellClass::date
                                                                         : CellClass::text;
}

std::vector<CellClass> classify_cells(std::span<const std::string> texts) {
    return texts | std::views::transform(classify_cell) | std::ranges::to<std::vector>();
}

} // namespace rowcall

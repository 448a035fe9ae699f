#include "rowcall/text.hpp"

#include "value/date_format.hpp"
#include "value/number.hpp"

namespace rowcall {

std::optional<Decimal> parse_decimal(std::string_view text) {
    return parse_number(text, {});
}

std::optional<std::chrono::sys_days> parse_iso_date(std::string_view text) {
    return DateFormat::iso_date().parse(text).transform(
        [](const DateTime& date) { return to_sys_days(date.day); });
}

} // namespace rowcall

#include "value/cell_display.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "value/date_format.hpp"
#include "value/digits.hpp"
#include "value/number.hpp"

namespace rowcall {
namespace {

constexpr std::int64_t milliseconds_per_second = 1000;

/// `name` for a token of four letters, its abbreviation for three, its initial for five.
std::string_view abbreviate_name(std::string_view name, std::size_t letter_count) {
    return name.substr(0, letter_count == 3 ? 3 : letter_count == 5 ? 1 : name.size());
}

std::string format_day_token(const FormatToken& token, Day day) {
    static constexpr std::array<std::string_view, 12> months = {
        "January", "February", "March",     "April",   "May",      "June",
        "July",    "August",   "September", "October", "November", "December"};
    static constexpr std::array<std::string_view, 7> weekdays = {
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    const std::size_t width = token.text.size();
    switch (token.kind) {
    case FormatToken::Kind::year:
        return width > 2 ? fmt::format("{:04}", get_year(day))
                         : fmt::format("{:02}", get_year(day) % 100);
    case FormatToken::Kind::month:
        return width > 2 ? std::string(abbreviate_name(
                               months.at(static_cast<std::size_t>(get_month(day) - 1)), width))
                         : fmt::format("{:0{}}", get_month(day), width);
    case FormatToken::Kind::weekday:
        return std::string(
            abbreviate_name(weekdays.at(std::chrono::weekday(to_sys_days(day)).c_encoding()),
                            std::min<std::size_t>(width, 4)));
    default: return fmt::format("{:0{}}", get_day_of_month(day), width);
    }
}

bool is_date_or_time(const Cell& cell) {
    return cell.kind == CellKind::date || cell.kind == CellKind::time;
}

std::string format_date_cell(const FormatSection& section, const Cell& cell) {
    const bool has_day = cell.kind == CellKind::date;
    const std::string iso_text = fmt::format("{}{}{}", has_day ? "" : "1900-01-01T", cell.text,
                                             cell.text.contains(':') ? "" : "T00:00:00");
    const auto date_time = DateFormat::iso_datetime().parse(iso_text);
    if (!date_time || (!has_day && section.category == FormatSection::Category::date)) {
        return {};
    }
    const int milliseconds = std::stoi(fmt::format("{:0<3.3}", date_time->fraction));
    return format_section_date(section, date_time->day,
                               date_time->second * milliseconds_per_second + milliseconds);
}

} // namespace

std::string format_section_date(const FormatSection& section, Day day, std::int64_t milliseconds) {
    using Kind = FormatToken::Kind;
    // Rounded to the displayed decimals of a second; larger units are truncated.
    const auto subsecond = std::ranges::find(section.tokens, Kind::subsecond, &FormatToken::kind);
    const std::size_t decimals =
        subsecond == section.tokens.end() ? 0 : std::min<std::size_t>(subsecond->text.size(), 3);
    const auto step = static_cast<std::int64_t>(powers_of_ten[3 - decimals]);
    std::int64_t rounded = (std::abs(milliseconds) + step / 2) / step * step;
    if (section.category == FormatSection::Category::date) { // rounding must not change the day
        rounded = std::min(rounded, seconds_per_day * milliseconds_per_second - step);
    }
    const std::int64_t seconds = rounded / milliseconds_per_second;
    const std::int64_t hour = seconds / 3600 % 24;

    std::string text = milliseconds < 0 && section.shows_minus ? "-" : "";
    for (const FormatToken& token : section.tokens) {
        const auto append_field = [&](std::int64_t value) {
            text += fmt::format("{:0{}}", value, std::min<std::size_t>(token.text.size(), 2));
        };
        switch (token.kind) {
        case Kind::year:
        case Kind::month:
        case Kind::day:
        case Kind::weekday: text += day == 0 ? "0" : format_day_token(token, day); break;
        case Kind::hour:
            append_field(section.has(Kind::meridiem) ? (hour + 11) % 12 + 1 : hour);
            break;
        case Kind::minute: append_field(seconds / 60 % 60); break;
        case Kind::second: append_field(seconds % 60); break;
        case Kind::subsecond:
            text += fmt::format("{:03}", rounded % milliseconds_per_second).substr(0, decimals);
            break;
        case Kind::elapsed: {
            const char unit = to_ascii_lower(token.text.front());
            append_field(seconds / (unit == 'h' ? 3600 : unit == 'm' ? 60 : 1));
            break;
        }
        case Kind::meridiem:
            if (token.text.size() == 3) {
                text += token.text[hour < 12 ? 0 : 2];
            } else {
                text += hour < 12 ? "AM" : "PM";
            }
            break;
        case Kind::era: break;
        default: text += token.text;
        }
    }
    return std::string(trim(text));
}

std::string format_section_text(const FormatSection& section, std::string_view text) {
    std::string displayed;
    bool has_text = false; // repeating it would let a short code multiply a long text
    for (const FormatToken& token : section.tokens) {
        if (token.kind != FormatToken::Kind::text) {
            displayed += token.text;
        } else if (!std::exchange(has_text, true)) {
            displayed += text;
        }
    }
    return std::string(trim(displayed));
}

const FormatSection* find_section(const Cell& cell) {
    if (cell.format == nullptr) {
        return nullptr;
    }
    if (is_date_or_time(cell)) {
        return cell.format->find_date_section();
    }
    const std::vector<FormatSection>& sections = cell.format->sections();
    if (!sections.front().condition) {
        return &sections.front();
    }
    const auto value = parse_plain_number(cell.text);
    return value ? &cell.format->select_section(*value) : nullptr;
}

std::string format_displayed(const Cell& cell, DisplayPrecision precision) {
    std::string displayed;
    if (const FormatSection* section = find_section(cell)) {
        if (is_date_or_time(cell)) {
            displayed = format_date_cell(*section, cell);
        } else if (const auto value = parse_plain_number(cell.text)) {
            displayed = format_section_number(*section, *value, precision);
        }
    }
    return displayed.empty() ? std::string(cell.text) : displayed;
}

} // namespace rowcall

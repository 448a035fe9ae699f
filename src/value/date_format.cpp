// Compiles a date format and writes dates in it. Parsing is in date_parser.cpp.
#include "value/date_format.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

constexpr std::array<std::string_view, 12> english_months = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};

constexpr std::array<std::string_view, 7> english_weekdays = {
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

bool is_name_or_abbreviation(std::string_view word, std::string_view name) {
    return equal_ignoring_ascii_case(word, name) ||
           equal_ignoring_ascii_case(word, name.substr(0, 3));
}

} // namespace

std::string_view get_weekday_name(Day day) {
    return english_weekdays[std::chrono::weekday(to_sys_days(day)).c_encoding()];
}

bool is_weekday_name(std::string_view word) {
    return std::ranges::any_of(english_weekdays, [&](std::string_view name) {
        return is_name_or_abbreviation(word, name);
    });
}

DateFormat::DateFormat(std::string source, const DateContext& context)
    : source_(std::move(source)), context_(context) {
    read_tokens();
    require_complete_date();
    compute_widths();
    takes_year_from_first_day_ = context_.first_day && !has_year();
}

const DateFormat& DateFormat::iso_date() {
    static const DateFormat format("yyyy-mm-dd");
    return format;
}

const DateFormat& DateFormat::iso_datetime() {
    static const DateFormat format = [] {
        DateFormat built = iso_date();
        built.source_ = "yyyy-mm-dd HH:MM:SS";
        built.tokens_.push_back({Part::iso_time});
        built.context_.year = 0; // tells it from a declared format with the same letters
        return built;
    }();
    return format;
}

bool DateFormat::has(Part part) const {
    return std::ranges::contains(tokens_, part, &Token::part);
}

void DateFormat::read_tokens() {
    static constexpr std::pair<std::string_view, Token> letters[] = {
        {"yyyy", {Part::year, 4, 4}}, {"yy", {Part::short_year, 2, 2}},
        {"mmmm", {Part::month_name}}, {"mmm", {Part::month_name}},
        {"mm", {Part::month, 2, 2}},  {"m", {Part::month, 1, 2}},
        {"ddd", {Part::weekday}},     {"dd", {Part::day, 2, 2}},
        {"d", {Part::day, 1, 2}},     {"HH", {Part::hour, 2, 2}},
        {"H", {Part::hour, 1, 2}},    {"MM", {Part::minute, 2, 2}},
        {"SS", {Part::second, 2, 2}}, {"f", {Part::fraction}},
        {"AM", {Part::half_day}},     {"Z", {Part::offset}}};
    bool quoted = false;
    for (std::string_view rest = source_; !rest.empty();) {
        if (consume_prefix(rest, "''")) {
            tokens_.push_back({.part = Part::literal, .literal = '\''});
            continue;
        }
        if (consume_prefix(rest, "'")) {
            quoted = !quoted;
            continue;
        }
        if (!quoted && rest == "*") {
            tokens_.push_back({Part::remainder});
            break;
        }
        const auto* found = std::ranges::find_if(
            letters, [&](const auto& entry) { return !quoted && rest.starts_with(entry.first); });
        if (found == std::end(letters)) {
            tokens_.push_back({.part = Part::literal, .literal = rest.front()});
            rest.remove_prefix(1);
            continue;
        }
        if (has(found->second.part)) {
            throw std::invalid_argument(
                fmt::format("it has {} twice (mm is the month, MM the minutes)", found->first));
        }
        if (found->second.part == Part::month_name) {
            add_month_names(found->first == "mmmm");
        }
        tokens_.push_back(found->second);
        rest.remove_prefix(found->first.size());
    }
    if (quoted) {
        throw std::invalid_argument("a quotation mark in it does not close");
    }
}

void DateFormat::add_month_names(bool in_full) {
    for (int month = 1; month <= 12; ++month) {
        const std::string_view english =
            english_months[month - 1].substr(0, in_full ? std::string_view::npos : 3);
        month_names_.push_back(
            {context_.months.empty() ? std::string(english) : context_.months[month - 1], month});
    }
    if (context_.months.empty() && !in_full) {
        month_names_.push_back({"Sept", 9});
    }
    // Reading ignores the case of ASCII letters only, so the others are listed in each case.
    for (std::size_t i = 0; i < context_.months.size(); ++i) {
        const std::string& name = context_.months[i];
        const int month = static_cast<int>(i) + 1;
        if (!is_ascii(name)) {
            const std::string lower = fold_name(name);
            std::string_view after_initial = lower;
            consume_character(after_initial);
            const std::string initial = lower.substr(0, lower.size() - after_initial.size());
            month_names_.push_back({lower, month});
            month_names_.push_back({to_upper_case(name), month});
            month_names_.push_back({to_upper_case(initial) + std::string(after_initial), month});
        }
    }
}

void DateFormat::require_complete_date() const {
    const bool has_month = has(Part::month) || has(Part::month_name);
    if ((has(Part::month) && has(Part::month_name)) ||
        (context_.is_partial ? has(Part::day) && !has_month : !has(Part::day) || !has_month) ||
        (has(Part::year) && has(Part::short_year))) {
        throw std::invalid_argument(
            "it needs one day (dd or d) and one month (mm, m, mmm or mmmm), in small letters");
    }
    if (!has(Part::year) && !has(Part::short_year) && !context_.year && !context_.first_day) {
        throw std::invalid_argument(
            "it has no year: add yyyy or yy, or give the column a year = 2026 or a year_from");
    }
    if (((has(Part::minute) || has(Part::half_day)) && !has(Part::hour)) ||
        (has(Part::second) && !has(Part::minute)) || (has(Part::fraction) && !has(Part::second))) {
        throw std::invalid_argument(
            "a time needs its larger parts too: HH before MM, MM before SS, SS before f");
    }
}

void DateFormat::compute_widths() {
    std::uint8_t digits_after = 0;
    bool varies = false;
    for (auto token = tokens_.rbegin(); token != tokens_.rend(); ++token) {
        if (token->max_digit_count == 0) {
            digits_after = 0;
            varies = false;
            continue;
        }
        if (token->min_digit_count != token->max_digit_count && std::exchange(varies, true)) {
            throw std::invalid_argument(
                "two single letters with nothing between can read one text as two dates");
        }
        token->digits_after = digits_after;
        digits_after += token->max_digit_count;
    }
}

bool DateFormat::has_swappable_day_month() const {
    const auto first = std::ranges::find_if(tokens_, [](const Token& token) {
        return token.part <= Part::day || token.part == Part::short_year;
    });
    return has(Part::month) && has(Part::day) &&
           (first->part == Part::day || first->part == Part::month);
}

std::string DateFormat::format(const DateTime& date_time, bool padded) const {
    const int hour = date_time.second / 3600;
    const int offset = date_time.offset.value_or(0);
    const std::array numbers = {
        get_year(date_time.day),         get_month(date_time.day),
        get_day_of_month(date_time.day), has(Part::half_day) ? (hour + 11) % 12 + 1 : hour,
        date_time.second / 60 % 60,      date_time.second % 60,
        get_year(date_time.day) % 100};
    std::string text;
    for (const Token& token : tokens_) {
        switch (token.part) {
        case Part::month_name: text += month_names_[get_month(date_time.day) - 1].text; break;
        case Part::fraction: text += date_time.fraction.empty() ? "0" : date_time.fraction; break;
        case Part::half_day: text += hour < 12 ? "AM" : "PM"; break;
        case Part::offset:
            text += offset == 0 ? "Z"
                                : fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+',
                                              std::abs(offset) / 60, std::abs(offset) % 60);
            break;
        case Part::literal: text += token.literal; break;
        case Part::weekday: text += get_weekday_name(date_time.day).substr(0, 3); break;
        case Part::remainder: text += '-'; break;
        case Part::iso_time:
            text += fmt::format(" {:02}:{:02}:{:02}", hour, numbers[4], numbers[5]);
            break;
        default:
            text += fmt::format("{:0{}}", numbers[static_cast<std::size_t>(token.part)],
                                padded ? token.max_digit_count : token.min_digit_count);
        }
    }
    return text;
}

std::optional<std::string> DateFormat::find_conflict(const DateFormat& other) const {
    // Numbers that can pass for one another's parts, with one digit and with two.
    constexpr std::array days = {make_day(2001, 2, 3),   make_day(2012, 11, 10),
                                 make_day(2010, 1, 12),  make_day(2011, 12, 1),
                                 make_day(2012, 10, 20), make_day(2020, 11, 12)};
    for (const Day day : days) {
        for (const bool padded : {false, true}) {
            std::string text = format({.day = day, .second = (10 * 60 + 11) * 60 + 12}, padded);
            const auto own_value = parse(text);
            const auto other_value = other.parse(text);
            if (own_value && other_value &&
                own_value->get_instant() != other_value->get_instant()) {
                return text;
            }
        }
    }
    return std::nullopt;
}

} // namespace rowcall

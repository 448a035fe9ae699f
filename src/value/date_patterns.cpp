#include "value/date_patterns.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "text/text.hpp"
#include "value/digits.hpp"
#include "value/month_names.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_date_size = 64;

/// A run of digits or a month name, and the separator after it.
struct DateField {
    std::size_t digit_count = 0;
    std::string_view month_name;
    int month = 0;
    std::string_view separator;
    std::string_view rest; ///< the text after the field, separator included

    bool is_short_number() const { return digit_count == 1 || digit_count == 2; }
};

bool is_ascii_letter(char c) {
    return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z';
}

template <class Predicate>
std::string_view consume_run(std::string_view& text, Predicate predicate) {
    const std::string_view run = text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(text, predicate) - text.begin()));
    text.remove_prefix(run.size());
    return run;
}

/// Removes and returns the first of `prefixes` that starts `text`.
std::string_view consume_any(std::string_view& text,
                             std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (consume_prefix(text, prefix)) {
            return prefix;
        }
    }
    return {};
}

/// `text` as a literal of a format.
std::string quote_literal(std::string_view text) {
    return std::ranges::any_of(text, is_ascii_letter) ? "'" + std::string(text) + "'"
                                                      : std::string(text);
}

std::optional<DateField> consume_date_field(std::string_view& text) {
    DateField field{.digit_count = consume_run(text, is_digit).size()};
    if (field.digit_count == 0) {
        const std::string_view start = text;
        const std::string_view word = consume_run(
            text, [](char c) { return is_ascii_letter(c) || static_cast<signed char>(c) < 0; });
        field.month = word.empty() ? 0 : find_month(word).value_or(0);
        if (field.month == 0) {
            return std::nullopt;
        }
        // The point of "févr. 2026" belongs to the name, since "mars 2026" has none.
        const bool has_point = text.starts_with(". ") || text.starts_with(".-") || text == ".";
        field.month_name = start.substr(0, word.size() + (has_point ? 1 : 0));
        text.remove_prefix(has_point ? 1 : 0);
    }
    field.rest = text;
    field.separator = consume_any(
        text, {" de ", ". ", ", ", "年", "月", "년 ", "월 ", "년", "월", "-", "/", ".", ",", " "});
    return field;
}

/// Removes a time of day from the start of `text` and returns its format; empty if there is none.
std::string consume_time_of_day(std::string_view& text) {
    std::string_view rest = text;
    const std::size_t hour_digit_count = consume_run(rest, is_digit).size();
    const auto consume_two_digits = [&](std::string_view separator) {
        std::string_view after = rest;
        const bool found =
            consume_prefix(after, separator) && consume_run(after, is_digit).size() == 2;
        rest = found ? after : rest;
        return found;
    };
    std::string format;
    if (hour_digit_count == 6) {
        format = "HHMMSS";
    } else {
        const std::string separator(rest.starts_with('.') ? "." : ":");
        if (hour_digit_count < 1 || hour_digit_count > 2 || !consume_two_digits(separator)) {
            return {};
        }
        format = "H" + separator + "MM" + (consume_two_digits(separator) ? separator + "SS" : "");
    }
    if (format.ends_with("SS") && rest.size() > 1 && std::string_view(".,:").contains(rest[0]) &&
        is_digit(rest[1])) {
        format += std::string(consume_any(rest, {".", ",", ":"})) + "f";
        consume_run(rest, is_digit);
    }
    text = rest;
    const std::string_view space = consume_any(rest, {" ", "\u202F", "\u00A0"});
    if (const std::string_view word = consume_run(rest, is_ascii_letter);
        equal_ignoring_ascii_case(word, "am") || equal_ignoring_ascii_case(word, "pm")) {
        format += std::string(space) + "AM";
        text = rest;
    }
    return format;
}

/// The format of `text`, which follows a time of day: an offset, or the name of a zone.
std::optional<std::string> infer_zone_format(std::string_view text) {
    constexpr std::size_t max_zone_size = 36;
    if (text.empty()) {
        return "";
    }
    std::string format(consume_any(text, {" "}));
    if (text == "Z" || text == "UTC") {
        return format + "Z";
    }
    std::string_view offset = text;
    const std::string_view name = consume_any(offset, {"GMT", "UTC"});
    if (!consume_any(offset, {"+", "-"}).empty() && offset.size() >= 2 && offset.size() <= 5 &&
        offset.find_first_not_of("0123456789:") == std::string_view::npos) {
        return format + quote_literal(name) + "Z";
    }
    // Ignoring "p.m." would change the time.
    const bool is_zone_name = !text.empty() && text.size() <= max_zone_size &&
                              (text.front() != to_ascii_lower(text.front()) ||
                               text.front() == '[' || text.front() == '(') &&
                              !text.contains(".M") && !text.contains(". M") &&
                              std::ranges::count(text, ' ') <= 3;
    if (!is_zone_name) {
        return std::nullopt;
    }
    return format + std::string(consume_any(text, {"[", "("})) + "*";
}

/// The format of `text`, which follows a date. Nullopt if `text` makes the whole a description.
std::optional<std::string> infer_suffix_format(std::string_view text) {
    std::string format;
    if (!text.starts_with(".") || text.size() == 1 || !is_digit(text[1])) {
        format = consume_any(text, {".", "日", "일", " г.", " r."});
    }
    if (text.empty()) {
        return format;
    }
    std::string_view rest = text;
    const std::string_view separator = consume_any(
        rest, {" - ", " / ", " at ", " um ", " à ", ", ", "  ", " ", "T", "-", ",", ";", "_"});
    if (const std::string time = consume_time_of_day(rest); !time.empty()) {
        // "13/03/2026 12.50" is a date and an amount.
        const auto zone = time == "H.MM" ? std::nullopt : infer_zone_format(rest);
        return zone ? std::optional(format + quote_literal(separator) + time + *zone)
                    : std::nullopt;
    }
    // A second date: "02/17/2026 as of 02/13/2026".
    constexpr std::size_t max_connective_size = 16;
    const std::string_view connective =
        consume_run(text, [](char c) { return is_ascii_letter(c) || c == ' '; });
    if (connective.size() > 2 && connective.size() <= max_connective_size &&
        connective.starts_with(' ') && connective.ends_with(' ') &&
        std::ranges::any_of(infer_date_patterns(text), &DatePattern::has_year)) {
        return format + " " + quote_literal(trim(connective)) + " *";
    }
    return std::nullopt;
}

/// Adds the pattern in which `fields` are the parts that `order` lists, as in "dmy".
void add_field_pattern(std::span<const DateField> fields, std::string_view order,
                       std::vector<DatePattern>& patterns) {
    DatePattern pattern;
    for (std::size_t index = 0; index < order.size(); ++index) {
        const DateField& field = fields[index];
        const char part = order[index];
        std::string letters(field.digit_count, part);
        if (part == 'm' && field.month != 0) {
            letters = "mmm";
            pattern.month = field.month;
            pattern.month_name = field.month_name;
        } else if (part == 'y' ? field.digit_count != 2 && field.digit_count != 4
                               : !field.is_short_number()) {
            return;
        }
        const bool is_variable = part != 'y' && field.month == 0;
        const std::string separator =
            index + 1 < order.size() ? quote_literal(field.separator) : "";
        pattern.date += (is_variable ? std::string{part} : letters) + separator;
        pattern.padded_date += (is_variable ? std::string(2, part) : letters) + separator;
        pattern.is_padded = pattern.is_padded && field.digit_count != 1;
    }
    const std::string_view separator = fields[0].separator;
    if (pattern.month == 0) {
        const bool is_uniform = order.size() == 2 || separator == fields[1].separator;
        if (is_ascii(separator) && (!is_uniform || separator.contains(',') || separator.empty())) {
            return;
        }
        pattern.is_weak = separator == " " || (order.size() == 2 && is_ascii(separator));
    }
    if (const auto suffix = infer_suffix_format(fields[order.size() - 1].rest)) {
        pattern.after = *suffix;
        if (pattern.after == "." && order.size() == 2) { // "13.03."
            pattern.is_weak = false;
        }
        patterns.push_back(std::move(pattern));
    }
}

/// Adds the patterns of one run of `digit_count` digits that `rest` follows.
void add_compact_patterns(std::size_t digit_count, std::string_view rest,
                          std::vector<DatePattern>& patterns) {
    const std::string time = digit_count == 14 ? "HHMMSS" : digit_count == 12 ? "HHMM" : "";
    const auto suffix = time.empty() ? infer_suffix_format(rest) : infer_zone_format(rest);
    const auto add = [&](const char* date, bool is_weak) {
        patterns.push_back({.date = date,
                            .padded_date = date,
                            .after = time + suffix.value_or(""),
                            .is_weak = is_weak});
    };
    if (suffix && digit_count == 8) {
        add("yyyymmdd", false);
        add("ddmmyyyy", true);
        add("mmddyyyy", true);
    } else if (suffix && digit_count == 6) {
        add("ddmmyy", true);
        add("mmddyy", true);
        add("yymmdd", true);
    } else if (suffix && !time.empty()) {
        add("yyyymmdd", digit_count == 12);
    }
}

/// Removes a leading weekday or time of day, and returns its format.
std::string consume_date_prefix(std::string_view& text) {
    std::string_view rest = text;
    std::string format;
    if (is_weekday_name(consume_run(rest, is_ascii_letter))) {
        format = "ddd";
    } else {
        rest = text;
        format = consume_time_of_day(rest);
    }
    const std::string_view separator = consume_any(rest, {", ", " "});
    if (separator.empty() || (format != "ddd" && !format.contains(':'))) {
        return {};
    }
    text = rest;
    return format.append(separator);
}

} // namespace

DateFormat DatePattern::make_format() const {
    DateContext context{.year = placeholder_year};
    if (month != 0) {
        for (int index = 1; index <= 12; ++index) {
            context.months.push_back(index == month ? month_name : "?" + std::to_string(index));
        }
    }
    return DateFormat(before + date + after, context);
}

std::vector<DatePattern> infer_date_patterns(std::string_view text) {
    std::vector<DatePattern> patterns;
    if (text.size() > max_date_size || std::ranges::none_of(text, is_digit)) {
        return patterns;
    }
    const std::size_t colon = text.find(':');
    const bool has_two_digit_hour =
        colon == std::string_view::npos || (colon >= 2 && is_digit(text[colon - 2]));
    const std::string before = consume_date_prefix(text);
    std::vector<DateField> fields;
    while (fields.size() < 3) {
        const auto field = consume_date_field(text);
        if (!field) {
            break;
        }
        fields.push_back(*field);
    }
    if (fields.empty()) {
        return patterns;
    }
    add_compact_patterns(fields[0].digit_count, fields[0].rest, patterns);
    const bool is_east_asian = !is_ascii(fields[0].separator);
    if (fields.size() == 3) {
        if (!is_east_asian) {
            add_field_pattern(fields, "dmy", patterns);
            add_field_pattern(fields, "mdy", patterns);
        }
        add_field_pattern(fields, "ymd", patterns);
    }
    if (fields.size() >= 2 && patterns.empty()) {
        if (!is_east_asian) {
            add_field_pattern(fields, "dm", patterns);
        }
        add_field_pattern(fields, "md", patterns);
    }
    std::erase_if(patterns, [&](const DatePattern& pattern) {
        return before.contains('H') && pattern.has_time();
    });
    for (DatePattern& pattern : patterns) {
        pattern.before = before;
        pattern.has_two_digit_hour = has_two_digit_hour;
    }
    return patterns;
}

} // namespace rowcall

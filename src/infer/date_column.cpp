// Chooses the date part that parses most cells, and lists each time of day seen with it.
#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "infer/column_type.hpp"
#include "infer/vocabulary.hpp"
#include "platform/process.hpp"
#include "text/pattern.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/month_names.hpp"

namespace rowcall {
namespace {

/// The cells whose patterns share a date part.
struct DateGroup {
    DateMatches total;
    std::vector<const DateMatches*> members;

    const DatePattern& get_pattern() const { return members.front()->pattern; }
    bool starts_with_short_year() const {
        return get_pattern().date.starts_with("yy") && !get_pattern().date.starts_with("yyyy");
    }
    auto get_span() const { return to_sys_days(total.last_day) - to_sys_days(total.first_day); }
};

std::vector<DateGroup> group_date_matches(const ColumnProfile& profile) {
    std::map<std::string, DateGroup> groups;
    for (const auto& [shape, shape_profile] : profile.shapes) {
        for (const DateMatches& matches : shape_profile.dates) {
            if (matches.count > 0) {
                groups[matches.pattern.date].total.merge(matches);
                groups[matches.pattern.date].members.push_back(&matches);
            }
        }
    }
    for (auto& [date, group] : groups) {
        std::ranges::stable_sort(group.members, std::greater(), &DateMatches::count);
    }
    return groups | std::views::values | std::ranges::to<std::vector>();
}

/// The groups that parse most cells and that read the same texts as the first of them.
std::vector<DateGroup> select_date_groups(std::vector<DateGroup> groups,
                                          const Conventions& conventions) {
    const auto keep_if = [&](auto predicate) {
        if (std::ranges::any_of(groups, predicate)) {
            std::erase_if(groups, std::not_fn(predicate));
        }
    };
    std::uint64_t max_count = 0;
    for (const DateGroup& group : groups) {
        max_count = std::max(max_count, group.total.count);
    }
    keep_if([&](const DateGroup& group) { return group.total.count == max_count; });
    keep_if([&](const DateGroup& group) {
        return conventions.date_parts.contains(group.get_pattern().date);
    });
    keep_if([](const DateGroup& group) { return !group.get_pattern().is_weak; });
    // yy/mm/dd is rare, and fits most dd/mm/yy dates. It competes only if it halves their span.
    const std::vector<DateGroup> alternatives = groups;
    keep_if([&](const DateGroup& group) {
        return !group.starts_with_short_year() ||
               std::ranges::all_of(alternatives, [&](const auto& alternative) {
                   return alternative.starts_with_short_year() ||
                          2 * group.get_span() < alternative.get_span();
               });
    });
    if (!groups.empty()) {
        const std::string first_date = groups.front().get_pattern().date;
        keep_if([&](const DateGroup& group) {
            return std::ranges::is_permutation(group.get_pattern().date, first_date);
        });
    }
    return groups;
}

std::vector<std::string> find_month_names(const DateGroup& group) {
    std::map<int, std::string> spellings;
    for (const DateMatches* member : group.members) {
        if (member->pattern.month != 0) {
            spellings.try_emplace(member->pattern.month, member->pattern.month_name);
        }
    }
    return complete_month_names(spellings);
}

/// The formats of `group`, the most frequent first.
std::vector<std::string> make_date_formats(const DateGroup& group, bool has_english_months) {
    std::uint64_t padded_count = 0;
    for (const DateMatches* member : group.members) {
        padded_count += member->pattern.is_padded ? member->count : 0;
    }
    // ISO 8601 has leading zeros, so there a few cells without them are errors.
    const bool is_padded =
        group.get_pattern().month == 0 &&
        (padded_count == group.total.count ||
         (group.get_pattern().date == "yyyy-m-d" && 2 * padded_count > group.total.count));
    const auto is_full_name = [](const DateMatches* member) {
        return member->pattern.month_name.size() > 3 &&
               fold_name(member->pattern.month_name) != "sept";
    };
    const bool has_full_names = std::ranges::any_of(group.members, is_full_name);
    std::vector<std::string> sources;
    std::vector<DateFormat> formats;
    for (const DateMatches* member : group.members) {
        const DatePattern& pattern = member->pattern;
        std::string date = is_padded ? pattern.padded_date : pattern.date;
        if (pattern.month != 0 && has_english_months &&
            (is_full_name(member) || (pattern.month == 5 && has_full_names))) {
            date.insert(date.find("mmm"), "m");
        }
        std::string source = pattern.before + date + pattern.after;
        const DateFormat format(source, {.year = placeholder_year});
        if (!std::ranges::contains(sources, source) &&
            std::ranges::none_of(formats, [&](const DateFormat& other) {
                return format.find_conflict(other) || other.find_conflict(format);
            })) {
            sources.push_back(std::move(source));
            formats.push_back(format);
        }
    }
    return sources;
}

Settings make_date_settings(const DateGroup& group, Type type) {
    static const Pattern iso_datetime(R"(yyyy-mm-dd(?: |'T')H:MM(?::SS(?:[.,]f)?)?Z?)");
    const std::vector<std::string> months = find_month_names(group);
    std::vector<std::string> formats = make_date_formats(group, months.empty());
    if (type == Type::date) {
        std::erase_if(formats, [](const std::string& format) { return format.contains('H'); });
    }
    const bool has_two_digit_hours = std::ranges::all_of(
        group.members, [](const auto* member) { return member->pattern.has_two_digit_hour; });
    Settings settings;
    if (!formats.empty() &&
        !(has_two_digit_hours && std::ranges::all_of(formats, [](const std::string& format) {
              return iso_datetime.matches_whole(format);
          }))) {
        settings.push_back(make_text_or_list_setting("format", formats));
    }
    if (!months.empty()) {
        settings.push_back(make_list_setting("months", months));
    }
    return settings;
}

/// "03/02/2026 is 3 February 2026", for the first of `values` that `group` reads.
std::string describe_date_reading(const DateGroup& group, std::span<const std::string> values) {
    const DatePattern& pattern = group.get_pattern();
    const DateFormat format = pattern.make_format();
    const DateFormat in_words(pattern.has_year() ? "d mmmm yyyy" : "d mmmm",
                              {.year = placeholder_year});
    const DateTime example{.day = make_day(2001, 2, 3)};
    for (const std::string& value : values) {
        const auto parsed = format.parse(value);
        if (parsed && get_month(parsed->day) != get_day_of_month(parsed->day)) {
            return fmt::format("{} is {}", value, in_words.format(*parsed));
        }
    }
    return fmt::format("{} is {}", format.format(example, true), in_words.format(example));
}

/// The ways to supply the year to dates that have none.
std::vector<Choice::Option> make_year_options(const DateGroup& group,
                                              const Conventions& conventions) {
    std::vector<Choice::Option> options;
    const auto& title_date = conventions.title_date;
    if (title_date) {
        options.push_back(
            {fmt::format("the dates start on the title's date, here {}",
                         format_iso_date(title_date->day)),
             {make_table_setting("year_from", {make_text_setting("pattern", title_date->pattern),
                                               make_text_setting("format", title_date->format)})}});
    }
    const int year = get_year(title_date ? title_date->day : to_day(platform::get_today()));
    options.push_back({fmt::format("all dates are in {} (edit the year)", year),
                       {make_integer_setting("year", year)}});
    if (get_month(group.total.last_day) - get_month(group.total.first_day) >= 6) {
        ConfigNode start =
            make_text_setting("year_from", format_iso_date(make_day(year - 1, 7, 1)));
        start.kind = ConfigNode::Kind::date;
        options.push_back({"the dates cross New Year (edit the earliest possible date)", {start}});
    }
    return options;
}

bool holds_dates(const ColumnEvidence& column, const std::vector<DateGroup>& groups) {
    std::uint64_t date_count = column.profile.date_cell_count;
    for (const auto& [shape, shape_profile] : column.profile.shapes) {
        if (!shape_profile.dates.empty()) {
            date_count += std::ranges::max(shape_profile.dates, {}, &DateMatches::count).count;
        }
    }
    const std::uint64_t value_count = column.count_values();
    const bool has_date_name = has_term(column.header, Term::date);
    if (!groups.empty() && !has_date_name) {
        // Codes, sort codes and whole amounts can pass for dates in these layouts.
        const DatePattern& pattern = groups.front().get_pattern();
        const bool is_compact = pattern.date == pattern.padded_date && pattern.month == 0;
        if ((is_compact || !pattern.date.contains("yyyy")) && pattern.after.empty() &&
            (has_identifier_name(column.header) || has_money_name(column.header))) {
            return false;
        }
        if (!pattern.has_year() && pattern.after.ends_with('*')) {
            return false; // a description that starts with a day
        }
        if (is_compact || !pattern.has_year()) {
            return 10 * date_count >= 9 * value_count;
        }
    }
    return 2 * date_count > value_count || (has_date_name && 3 * date_count >= value_count);
}

} // namespace

std::optional<ColumnType> infer_date_column(const ColumnEvidence& column,
                                            const Conventions& conventions,
                                            std::optional<Type> forced_type) {
    const std::vector<DateGroup> groups =
        select_date_groups(group_date_matches(column.profile), conventions);
    if (!forced_type && !holds_dates(column, groups)) {
        return std::nullopt;
    }
    const bool has_time =
        column.profile.time_cell_count > 0 ||
        (!groups.empty() && std::ranges::any_of(groups.front().members, [](const auto* member) {
            return member->pattern.has_time();
        }));
    ColumnType result{.type = forced_type.value_or(has_time ? Type::datetime : Type::date)};
    // A few ambiguous texts among a workbook's date cells remain errors.
    if (groups.empty() ||
        (groups.size() > 1 && groups.front().total.count < column.profile.date_cell_count)) {
        return result;
    }

    const DatePattern& pattern = groups.front().get_pattern();
    if (!pattern.has_year() && !is_ascii(pattern.date) && !forced_type) {
        return ColumnType{.notes = {fmt::format(
                              "These are dates without a year. To check them, add type = \"date\", "
                              "format = {} and year = YEAR.",
                              format_toml_string(pattern.date + pattern.after))}};
    }
    std::vector<Choice::Option> options;
    options.reserve(groups.size());
    for (const DateGroup& group : groups) {
        options.push_back(
            {describe_date_reading(group, column.values), make_date_settings(group, result.type)});
    }
    if (groups.size() == 1) {
        result.date_part = pattern.date;
        result.settings = std::exchange(options.front(), {}).settings;
    }
    if (!pattern.has_year()) {
        result.choice =
            Choice{groups.size() == 1 ? "In which year are these dates?"
                                      : "In which order are day and month, and in which year?"};
        for (const Choice::Option& order : options) {
            for (Choice::Option year : make_year_options(groups.front(), conventions)) {
                year.label.insert(0, order.label.empty() ? "" : order.label + ", and ");
                // With an empty range, insert_range of GCC 15 clears the elements after it.
                year.settings.insert(year.settings.begin(), order.settings.begin(),
                                     order.settings.end());
                result.choice->options.push_back(std::move(year));
            }
        }
    } else if (groups.size() > 1) {
        result.choice =
            Choice{"In which order are day and month? Every date here reads either way.",
                   std::move(options)};
    }
    return result;
}

} // namespace rowcall

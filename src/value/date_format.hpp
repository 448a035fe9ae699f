#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "value/calendar.hpp"

namespace rowcall {

/// `year_from = { pattern, format }`: where a title line gives the earliest date.
struct TitleDateSource {
    std::string pattern; ///< has one group, around the date
    std::string format;

    bool operator==(const TitleDateSource&) const = default;
};

/// The settings that complete a format's source.
struct DateContext {
    std::vector<std::string> months;    ///< twelve names, or none for English
    std::optional<int> year;            ///< for a format without one
    bool is_partial = false;            ///< the format may lack the day or month, which is then 1
    bool has_twelve_hour_clock = false; ///< hours run from 1 to 12, also without AM

    /// Replaces `year`: a date is in the twelve months that start on this day.
    std::optional<Day> first_day;
    /// The engine turns this into `first_day` for each file. Until then `year` applies.
    std::optional<TitleDateSource> first_day_source;

    bool operator==(const DateContext&) const = default;
};

/// A year for dates that have none, in which every day and month is valid.
constexpr int placeholder_year = 2024;

/// "Monday"
std::string_view get_weekday_name(Day day);
/// Whether `word` is an English weekday, in full or in three letters.
bool is_weekday_name(std::string_view word);

/// A date format, such as "d-mmm-yy" or "yyyy-mm-dd HH:MM".
class DateFormat {
public:
    /// Throws std::invalid_argument, with the reason.
    explicit DateFormat(std::string source, const DateContext& context = {});
    /// ISO 8601 date and time: `T` or a space between, and optional seconds, fraction and offset.
    static const DateFormat& iso_datetime();
    static const DateFormat& iso_date();

    const std::string& source() const { return source_; }
    const DateContext& get_context() const { return context_; }
    bool has_year() const { return has(Part::year) || has(Part::short_year); }
    bool has_time() const { return has(Part::hour) || has(Part::iso_time); }
    /// Whether it starts with day and month as numbers, in either order.
    bool has_swappable_day_month() const;

    std::optional<DateTime> parse(std::string_view text) const;
    /// `padded` writes a leading zero also where the format does not need one.
    std::string format(const DateTime& date_time, bool padded = false) const;

    /// A text that this format and `other` parse as different instants, if there is one.
    std::optional<std::string> find_conflict(const DateFormat& other) const;

    bool operator==(const DateFormat& other) const {
        return source_ == other.source_ && context_ == other.context_;
    }

private:
    enum class Part : std::uint8_t {
        year,
        month,
        day,
        hour,
        minute,
        second,
        short_year, // the numbers
        month_name,
        fraction,
        half_day,
        offset,
        literal,
        iso_time,
        weekday,
        remainder,
    };
    struct Token {
        Part part;
        std::uint8_t min_digit_count = 0;
        std::uint8_t max_digit_count = 0;
        std::uint8_t digits_after = 0; ///< taken by the numbers that follow with nothing between
        char literal = 0;
    };
    struct MonthName {
        std::string text;
        int month;
    };
    class Parser;

    bool has(Part part) const;
    void read_tokens();
    void require_complete_date() const;
    void compute_widths();
    void add_month_names(bool in_full);

    std::string source_;
    DateContext context_;
    std::vector<Token> tokens_;
    bool takes_year_from_first_day_ = false;
    std::vector<MonthName> month_names_; ///< the twelve to write come first
};

} // namespace rowcall

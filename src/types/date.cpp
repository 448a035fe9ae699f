#include "types/date.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "types/column.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

void read_year_from(const ConfigNode& node, DateContext& context) {
    if (node.kind != ConfigNode::Kind::table) {
        const auto first_day = DateFormat::iso_date().parse(node.scalar());
        if (!first_day || get_year(first_day->day) > 9998) {
            node.fail(
                "year_from must be a date such as 2025-12-01, or a table with pattern and format");
        }
        context.first_day = first_day->day;
        return;
    }
    node.reject_unknown_keys({"pattern", "format"}, "year_from");
    const ConfigNode& pattern = node.get_required("pattern");
    if (pattern.pattern().group_count() != 1) {
        pattern.fail(
            R"(pattern needs exactly one group in brackets, around the date: 'from (\S+)')");
    }
    const ConfigNode& format = node.get_required("format");
    try {
        context.first_day_source = {pattern.text(),
                                    DateFormat(format.text(), {.months = context.months}).source()};
    } catch (const std::invalid_argument& error) {
        format.fail(fmt::format("the format {} cannot be used: {}", quote_text(format.value),
                                error.what()));
    }
    context.year = placeholder_year;
}

DateContext read_date_context(const ConfigNode& table) {
    DateContext context;
    if (const ConfigNode* months = table.find("months")) {
        context.months = months->texts();
        std::set<std::string> distinct;
        std::ranges::transform(context.months, std::inserter(distinct, distinct.end()), fold_name);
        if (context.months.size() != 12 || distinct.size() != 12 || distinct.contains("")) {
            months->fail("months must be twelve different names");
        }
    }
    if (const ConfigNode* year = table.find("year")) {
        context.year = year->as_integer(1, 9999);
    }
    if (const ConfigNode* year_from = table.find("year_from")) {
        if (context.year) {
            year_from->fail("year_from cannot be combined with year");
        }
        read_year_from(*year_from, context);
    }
    return context;
}

std::vector<DateFormat> read_date_formats(const ColumnConfig& settings, Type type) {
    const ConfigNode& table = settings.table;
    DateContext context = read_date_context(table);
    // A datetime's default has no spelling, so only a date inherits a format.
    const ConfigNode* list =
        type == Type::date ? settings.find_inherited("format") : table.find("format");
    const ConfigNode* year_from = table.find("year_from");
    const auto reject_year_from = [&] {
        if (year_from != nullptr) {
            year_from->fail(R"(year_from needs a format without a year, such as "dd/mm")");
        }
    };
    if (list == nullptr) {
        reject_year_from();
        return {type == Type::date ? DateFormat::iso_date() : DateFormat::iso_datetime()};
    }
    context.is_partial = list->has_attribute(attribute::partial_date);
    context.has_twelve_hour_clock = list->has_attribute(attribute::twelve_hour_clock);
    std::vector<DateFormat> formats;
    for (const ConfigNode& source : list->as_nonempty_list()) {
        try {
            formats.emplace_back(source.text(), context);
        } catch (const std::invalid_argument& error) {
            source.fail(fmt::format("the format {} cannot be used: {}", quote_text(source.value),
                                    error.what()));
        }
        const DateFormat& added = formats.back();
        if (type == Type::date && added.has_time()) {
            source.fail(
                fmt::format("the format {} has a time of day, which needs type = \"datetime\"",
                            quote_text(source.value)));
        }
        for (const DateFormat& earlier : std::span(formats).first(formats.size() - 1)) {
            const auto clash = added.find_conflict(earlier);
            if (const auto text = clash ? clash : earlier.find_conflict(added)) {
                source.fail(fmt::format(
                    "the formats {} and {} read {} as two different dates; keep one",
                    quote_text(earlier.source()), quote_text(added.source()), quote_text(*text)));
            }
        }
    }
    if (std::ranges::all_of(formats, &DateFormat::has_year)) {
        reject_year_from();
    }
    return formats;
}

Bound read_date_bound(const ConfigNode& node, Type type) {
    Bound bound{.is_day = true, .text = node.scalar()};
    std::string_view text = bound.text;
    if (const auto day = DateFormat::iso_date().parse(text)) {
        bound.value = {day->day};
    } else if (const auto date_time =
                   type == Type::datetime ? DateFormat::iso_datetime().parse(text) : std::nullopt) {
        bound.value = date_time->get_instant();
        bound.is_day = false;
    } else if (text == "today" || Pattern(R"(today[-+]\d{1,5}d)").matches_whole(text)) {
        bound.days_from_today = text == "today" ? 0 : std::stoi(bound.text.substr(5));
    } else {
        node.fail(fmt::format(R"({} must be a date such as 2026-01-31, "today" or "today-45d")",
                              node.key));
    }
    return bound;
}

class DateType : public ValueType {
public:
    explicit DateType(Type type) : type_(type) {}

private:
    std::vector<std::string_view> keys() const override {
        return {"format", "months", "year", "year_from", "min", "max"};
    }

    void read_keys(const ColumnConfig& settings, Column& column) const override {
        const auto bound = [&](std::string_view key, Day otherwise) {
            const ConfigNode* node = settings.table.find(key);
            return node != nullptr ? read_date_bound(*node, type_)
                                   : Bound{.value = {otherwise},
                                           .is_day = true,
                                           .text = format_iso_date(otherwise)};
        };
        column.format.dates = read_date_formats(settings, type_);
        column.min = bound("min", make_day(1900, 1, 1));
        column.max = bound("max", make_day(2099, 12, 31));
    }

    std::optional<Value> read(Cell cell, const ValueFormat& format) const override {
        const auto date_time = read_date_time(cell, format);
        if (!date_time) {
            return std::nullopt;
        }
        return Value{type_ == Type::date ? Decimal{date_time->day} : date_time->get_instant(),
                     date_time->day};
    }

    FindingCode get_parse_error_code() const override { return FindingCode::bad_date; }

    /// A datetime is shown in UTC.
    std::string format_canonical(const Decimal& number,
                                 const ValueFormat& /*format*/) const override {
        return type_ == Type::date ? format_iso_date(static_cast<Day>(number.units))
                                   : format_iso_instant(number);
    }

    std::string describe(const Column& column) const override {
        std::vector<std::string> forms;
        std::ranges::transform(column.format.dates, std::back_inserter(forms), &DateFormat::source);
        return fmt::format("a date{} in {}", type_ == Type::date ? "" : " and time",
                           join_list(forms, "or"));
    }

    std::string sample(const Column& column) const override {
        return column.format.dates.front().format(
            {.day = make_day(2026, 1, 31), .second = 9 * 3600 + 30 * 60});
    }

    Type type_;
};

} // namespace

std::optional<DateTime> read_date_time(Cell cell, const ValueFormat& format) {
    if (cell.kind == CellKind::date) {
        const auto day = DateFormat::iso_date().parse(cell.text);
        return day || format.type == Type::date ? day : DateFormat::iso_datetime().parse(cell.text);
    }
    if (cell.kind == CellKind::number && !std::ranges::all_of(cell.text, is_digit)) {
        return std::nullopt;
    }
    for (const DateFormat& candidate : format.dates) {
        if (auto date_time = candidate.parse(cell.text)) {
            return date_time;
        }
    }
    return std::nullopt;
}

const ValueType& get_date_type() {
    static const DateType type(Type::date);
    return type;
}

const ValueType& get_datetime_type() {
    static const DateType type(Type::datetime);
    return type;
}

} // namespace rowcall

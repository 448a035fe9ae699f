// The types that hold a part of a date and time: `time` and `year-month`.
#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "types/column.hpp"
#include "types/registry.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr Day epoch_day = make_day(1970, 1, 1);
constexpr DateTime sample_date_time{.day = make_day(2026, 2, 28), .second = 9 * 3600 + 30 * 60};

class PartialDateType : public ValueType {
public:
    explicit PartialDateType(Type type)
        : is_time_(type == Type::time),
          default_format_(is_time_ ? "HH:MM:SS" : "yyyy-mm", make_context(false)) {}

private:
    static DateContext make_context(bool has_twelve_hour_clock) {
        return {.year = get_year(epoch_day),
                .is_partial = true,
                .has_twelve_hour_clock = has_twelve_hour_clock};
    }

    std::vector<std::string_view> keys() const override { return {"format", "min", "max"}; }

    DateFormat read_format(const ConfigNode& node) const {
        try {
            DateFormat format(node.text(),
                              make_context(node.has_attribute(attribute::twelve_hour_clock)));
            const auto parsed = format.parse(format.format(sample_date_time));
            if (!parsed || parsed->offset || format.has_time() != is_time_ ||
                parsed->day != (is_time_ ? epoch_day : make_day(2026, 2, 1))) {
                throw std::invalid_argument(is_time_ ? "it needs an hour, and no date or offset"
                                                     : "it needs a year and a month, and no more");
            }
            return format;
        } catch (const std::invalid_argument& error) {
            node.fail(fmt::format("the format {} cannot be used: {}", quote_text(node.value),
                                  error.what()));
        }
    }

    void read_keys(const ColumnConfig& config, Column& column) const override {
        const ConfigNode* format = config.table.find("format");
        column.format.dates = {format != nullptr ? read_format(*format) : default_format_};
        for (const auto& [key, bound] : {std::pair{"min", &column.min}, {"max", &column.max}}) {
            if (const ConfigNode* node = config.table.find(key)) {
                const auto value = parse(node->scalar(), default_format_);
                if (!value) {
                    node->fail(
                        fmt::format("{} must have the form {}", key, default_format_.source()));
                }
                *bound = Bound{.value = value->number, .text = node->value};
            }
        }
    }

    /// A time's number is the units of its instant on the epoch's day, and a month's its first Day.
    std::optional<Value> parse(std::string_view text, const DateFormat& format) const {
        return format.parse(text).transform([&](const DateTime& parsed) {
            return Value{{is_time_ ? parsed.get_instant().units : parsed.day}};
        });
    }

    std::optional<Value> read(Cell cell, const ValueFormat& format) const override {
        if (cell.kind == CellKind::date && !is_time_ && cell.text.size() == 10) {
            // A spreadsheet stores a month as its first day.
            return cell.text.ends_with("-01") ? parse(cell.text.substr(0, 7), default_format_)
                                              : std::nullopt;
        }
        return parse(cell.text, cell.kind == CellKind::date || cell.kind == CellKind::time ||
                                        format.dates.empty()
                                    ? default_format_
                                    : format.dates.front());
    }

    FindingCode get_parse_error_code() const override { return FindingCode::bad_date; }

    std::string format_canonical(const Decimal& number,
                                 const ValueFormat& /*format*/) const override {
        return is_time_ ? format_iso_instant({number.units, fraction_digits}).substr(11)
                        : format_iso_date(static_cast<Day>(number.units)).substr(0, 7);
    }

    std::string describe(const Column& column) const override {
        return fmt::format("a {} in {}", is_time_ ? "time" : "month",
                           column.format.dates.front().source());
    }

    std::string sample(const Column& column) const override {
        return column.format.dates.front().format(sample_date_time);
    }

    bool is_time_;
    DateFormat default_format_;
};

} // namespace

const ValueType& get_time_type() {
    static const PartialDateType type(Type::time);
    return type;
}

const ValueType& get_year_month_type() {
    static const PartialDateType type(Type::year_month);
    return type;
}

} // namespace rowcall

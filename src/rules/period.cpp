#include "rules/period.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace rowcall {
namespace {

class PeriodCollector : public BatchConsumer {
public:
    PeriodCollector(ColumnIndex column, MonthSet* months) : column_(column), months_(months) {}

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        const ColumnArray& values = rows.columns[column_];
        BatchDays& days = context.state.emplace<BatchDays>();
        if (!values.field) {
            return;
        }
        days.range = values.type == Type::date ? find_date_range(values, rows.size())
                                               : find_datetime_range(rows);
        if (months_ == nullptr || days.range.last == 0) {
            return;
        }
        days.month_samples = {days.range.first};
        if (is_same_month(days.range.first, days.range.last)) {
            return;
        }
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const Day day = values.has_value(index) ? RowView(rows, index).day(column_) : 0;
            if (day != 0 && !is_same_month(day, days.month_samples.back())) {
                days.month_samples.push_back(day);
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        const auto& [range, month_samples] = context.get_state<BatchDays>();
        if (range.last != 0) {
            range_ = {std::min(range_.first, range.first), std::max(range_.last, range.last)};
        }
        for (const Day day : month_samples) {
            months_->insert(std::chrono::year(get_year(day)) / get_month(day));
        }
    }

    void finish(FindingStore& /*store*/, Result& result) override {
        if (range_.last != 0) {
            result.period = {to_sys_days(range_.first), to_sys_days(range_.last)};
        }
    }

private:
    struct DayRange {
        Day first = std::numeric_limits<Day>::max();
        Day last = 0; ///< 0 if the range is empty
    };
    struct BatchDays {
        DayRange range;
        std::vector<Day> month_samples; ///< at least one day of each month
    };

    static bool is_same_month(Day a, Day b) { return a / 100 == b / 100; }

    /// Branch-free. A cell without a value has 0 units, which the decrement makes the maximum.
    static DayRange find_date_range(const ColumnArray& values, std::size_t row_count) {
        std::uint32_t min_decremented = std::numeric_limits<std::uint32_t>::max();
        std::uint32_t max_day = 0;
        for (const Int128 units : std::span(values.units).first(row_count)) {
            const auto day = static_cast<std::uint32_t>(units);
            min_decremented = std::min(min_decremented, day - 1);
            max_day = std::max(max_day, day);
        }
        return {static_cast<Day>(min_decremented + 1), static_cast<Day>(max_day)};
    }

    /// The day as written requires parsing the cell again, so only the two extremes are parsed.
    DayRange find_datetime_range(const TypedBatch& rows) const {
        const ColumnArray& values = rows.columns[column_];
        std::size_t first = 0;
        while (first < rows.size() && !values.has_value(first)) {
            ++first;
        }
        if (first == rows.size()) {
            return {};
        }
        std::size_t last = first;
        for (std::size_t index = first; index < rows.size(); ++index) {
            if (values.has_value(index)) {
                first = values.units[index] < values.units[first] ? index : first;
                last = values.units[index] > values.units[last] ? index : last;
            }
        }
        const auto [first_day, last_day] =
            std::minmax({RowView(rows, first).day(column_), RowView(rows, last).day(column_)});
        return {first_day, last_day};
    }

    ColumnIndex column_;
    MonthSet* months_;
    DayRange range_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_period_collector(ColumnIndex date_column, MonthSet* months) {
    return std::make_unique<PeriodCollector>(date_column, months);
}

} // namespace rowcall

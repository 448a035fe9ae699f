// Dates without a year get the schema's one `year`, which is wrong for some if they cross New Year.
#include <algorithm>
#include <bitset>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"

namespace rowcall {
namespace {

/// The days of one column, as positions in a year of twelve months of 31 days.
class YearCoverage {
public:
    static constexpr int year_length = 12 * 31;

    void add_day(Day day) {
        const int position = (get_month(day) - 1) * 31 + get_day_of_month(day) - 1;
        positions_.set(static_cast<std::size_t>(position));
        if (first_ < 0) {
            first_ = position;
        } else if (const int step = position - last_; std::abs(step) > max_disorder) {
            ++(step > 0 ? forward_count_ : backward_count_);
            has_forward_wrap_ |= step < -year_length / 2;
            has_backward_wrap_ |= step > year_length / 2;
        }
        last_ = position;
    }

    /// The month in which the dates start, if they cross New Year.
    std::optional<int> find_start_month() const {
        int earliest = -1;
        int latest = -1;
        int gap = 0;
        int gap_end = 0;
        for (int position = 0; position < year_length; ++position) {
            if (positions_.test(static_cast<std::size_t>(position))) {
                earliest = earliest < 0 ? position : earliest;
                if (latest >= 0 && position - latest > gap) {
                    gap = position - latest;
                    gap_end = position;
                }
                latest = position;
            }
        }
        // Both ends of the year and nothing between; a sparse year in order must be a narrow fit.
        const bool is_sorted = forward_count_ == 0 || backward_count_ == 0;
        const int wrap_gap = year_length - latest + earliest;
        if (gap >= (is_sorted ? 3 * year_length / 4 : year_length / 2) && gap > wrap_gap) {
            return gap_end / 31 + 1;
        }
        // A longer period in order, which wraps once and ends before it began.
        if (has_forward_wrap_ && backward_count_ == 1 && last_ < first_ &&
            wrap_gap < gap + 2 * max_disorder && positions_.count() > 3 && first_ < latest &&
            last_ > earliest) {
            return first_ / 31 + 1;
        }
        if (has_backward_wrap_ && forward_count_ == 1 && last_ > first_ &&
            wrap_gap < gap + 2 * max_disorder && positions_.count() > 3 && last_ < latest &&
            first_ > earliest) {
            return last_ / 31 + 1;
        }
        return std::nullopt;
    }

private:
    /// Rows may be this many days out of order.
    static constexpr int max_disorder = 14;

    std::bitset<year_length> positions_;
    int first_ = -1;
    int last_ = -1;
    std::uint64_t forward_count_ = 0;
    std::uint64_t backward_count_ = 0;
    bool has_forward_wrap_ = false;  ///< from late in the year to early
    bool has_backward_wrap_ = false; ///< the reverse
};

class NewYearCheck : public BatchConsumer {
public:
    explicit NewYearCheck(const Schema& schema) {
        for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
            const Column& column = schema.columns[index];
            const auto format =
                std::ranges::find_if_not(column.format.dates, &DateFormat::has_year);
            if (is_date(column.type()) && format != column.format.dates.end() &&
                !format->get_context().first_day && !format->get_context().is_partial) {
                columns_.push_back({index, format->get_context().year.value_or(0)});
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        for (YearlessColumn& column : columns_) {
            for (std::size_t index = 0; index < context.rows.size(); ++index) {
                const RowView row(context.rows, index);
                if (context.rows.columns[column.index].has_value(index) &&
                    lacks_year(row, column.index)) {
                    column.coverage.add_day(row.day(column.index));
                }
            }
        }
    }

    void finish(FindingStore& store, Result& /*result*/) override {
        for (const YearlessColumn& column : columns_) {
            if (const auto month = column.coverage.find_start_month()) {
                store.add(
                    {.code = FindingCode::ambiguous_dates,
                     .column = static_cast<int>(column.index),
                     .detail = fmt::format(
                         "The dates cross New Year, so year = {0} cannot be right for all. Replace "
                         "it with the "
                         "earliest possible date: year_from = {1}, or {2} if they are all in {0}.",
                         column.year, format_iso_date(make_day(column.year, *month, 1)),
                         format_iso_date(make_day(column.year, 1, 1)))});
            }
        }
    }

private:
    struct YearlessColumn {
        ColumnIndex index;
        int year;
        YearCoverage coverage;
    };

    static bool lacks_year(RowView row, ColumnIndex column) {
        const Cell cell = trim(row.cell(column));
        return cell.kind != CellKind::date && !cell.text.empty() &&
               std::ranges::none_of(row.schema().columns[column].format.dates,
                                    [&](const DateFormat& format) {
                                        return format.has_year() && format.parse(cell.text);
                                    });
    }

    std::vector<YearlessColumn> columns_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_new_year_check(const Schema& schema) {
    return std::make_unique<NewYearCheck>(schema);
}

} // namespace rowcall

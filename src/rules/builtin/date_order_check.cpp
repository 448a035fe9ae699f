#include <algorithm>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

struct DayRange {
    Day first = INT32_MAX;
    Day last = 0;

    DayRange join(const DayRange& other) const {
        return {std::min(first, other.first), std::max(last, other.last)};
    }
    bool is_empty() const { return last == 0; }
    std::uint64_t count_days() const {
        return is_empty()
                   ? 0
                   : static_cast<std::uint64_t>((to_sys_days(last) - to_sys_days(first)).count()) +
                         1;
    }
};

/// The dates of one column that are all text, or all date cells.
struct DateSample {
    DayRange as_read;
    DayRange swapped;          ///< of those that can have day and month swapped
    bool has_late_day = false; ///< past the 12th, so it cannot be a month
    bool depends_on_order = false;

    void add(Day day) {
        as_read = as_read.join({day, day});
        if (get_day_of_month(day) > 12) {
            has_late_day = true;
            return;
        }
        const Day other = make_day(get_year(day), get_day_of_month(day), get_month(day));
        swapped = swapped.join({other, other});
        depends_on_order = depends_on_order || other != day;
    }

    void add(const DateSample& other) {
        as_read = as_read.join(other.as_read);
        swapped = swapped.join(other.swapped);
        has_late_day = has_late_day || other.has_late_day;
        depends_on_order = depends_on_order || other.depends_on_order;
    }
};

struct DateOrderEvidence {
    DateSample texts;
    DateSample cells;

    /// Whether the date cells would fit the text dates with day and month swapped: they would lie
    /// closer to them, or within their months while only the impossible ones stayed text.
    bool fits_when_swapped() const {
        const auto get_year_month = [](Day day) { return day / 100; };
        return cells.depends_on_order &&
               (texts.as_read.join(cells.swapped).count_days() <
                    texts.as_read.join(cells.as_read).count_days() ||
                (texts.swapped.is_empty() &&
                 get_year_month(cells.swapped.first) >= get_year_month(texts.as_read.first) &&
                 get_year_month(cells.swapped.last) <= get_year_month(texts.as_read.last)));
    }
};

class DateOrderCheck : public BatchConsumer {
public:
    explicit DateOrderCheck(const Schema& schema) : evidence_(schema.columns.size()) {
        for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
            if (std::ranges::any_of(schema.columns[index].format.dates,
                                    &DateFormat::has_swappable_day_month)) {
                columns_.push_back(index);
            }
        }
    }

    void start(const TableReader& table) override {
        has_typed_cells_ = table.format.has_typed_cells;
    }

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        auto& evidence = context.state.emplace<std::vector<DateOrderEvidence>>();
        for (const ColumnIndex column : columns_) {
            DateOrderEvidence& found = evidence.emplace_back();
            for (std::size_t index = 0; index < rows.size() && !found.cells.has_late_day &&
                                        (has_typed_cells_ || !found.texts.has_late_day);
                 ++index) {
                const RowView row(rows, index);
                if (rows.columns[column].has_value(index) && !row.cell(column).text.empty()) {
                    (row.cell(column).kind == CellKind::date ? found.cells : found.texts)
                        .add(row.day(column));
                }
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            const DateOrderEvidence& found =
                context.get_state<std::vector<DateOrderEvidence>>()[index];
            evidence_[columns_[index]].texts.add(found.texts);
            evidence_[columns_[index]].cells.add(found.cells);
        }
    }

    void finish(FindingStore& store, Result& /*result*/) override {
        for (const ColumnIndex column : columns_) {
            const DateOrderEvidence& found = evidence_[column];
            PendingFinding finding{.code = FindingCode::ambiguous_dates,
                                   .severity = Severity::warning,
                                   .column = static_cast<int>(column)};
            const auto& [texts, cells] = found;
            const DayRange as_read = texts.as_read.join(cells.as_read);
            const DayRange swapped = texts.swapped.join(cells.swapped);
            if (cells.has_late_day) {
                continue;
            }
            if (!cells.as_read.is_empty() && !texts.as_read.is_empty()) {
                finding.detail =
                    "Some dates are text and some are date cells, and none of those has a day past "
                    "the 12th. A spreadsheet does that when it reads day and month the wrong way "
                    "round.";
                if (found.fits_when_swapped()) {
                    finding.severity = Severity::error;
                    finding.detail +=
                        " Swapped back, they fit the text dates. Import the source again with "
                        "this column as text.";
                }
            } else if (!texts.has_late_day && swapped.count_days() < as_read.count_days()) {
                finding.detail = fmt::format(
                    "As declared, the dates span {}, from {} to {}. With day and month swapped "
                    "they would span only {}.",
                    format_count(as_read.count_days(), "day"), format_iso_date(as_read.first),
                    format_iso_date(as_read.last), format_integer(swapped.count_days()));
            }
            if (!finding.detail.empty()) {
                store.add(finding);
            }
        }
    }

private:
    std::vector<ColumnIndex> columns_;
    bool has_typed_cells_ = false;
    std::vector<DateOrderEvidence> evidence_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_date_order_check(const Schema& schema) {
    return std::make_unique<DateOrderCheck>(schema);
}

} // namespace rowcall

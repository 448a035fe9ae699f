#include "rules/control.hpp"

#include <fmt/format.h>

#include "text/text.hpp"

namespace rowcall {

std::optional<PendingFinding> find_mismatch(PendingFinding location, std::string_view stated_prefix,
                                            const Decimal& stated, std::string_view actual_prefix,
                                            const Decimal& found) {
    if (stated == found) {
        return std::nullopt;
    }
    location.code = FindingCode::total_mismatch;
    location.amount = (found - stated).abs();
    location.detail = fmt::format("{} {}, but {} {}: a difference of {}.", stated_prefix,
                                  stated.to_grouped_string(), actual_prefix,
                                  found.widen(stated.scale).to_grouped_string(),
                                  location.amount->to_grouped_string());
    return location;
}

std::optional<Decimal> read_figure(Cell cell, const Column& column) {
    ValueFormat format = column.format;
    format.number.negative.minus = format.number.negative.minus || column.sign;
    const auto value = read_value(trim(cell), format);
    return value ? std::optional(value->number) : std::nullopt;
}

void ControlRule::add_summed_columns(std::span<const ColumnIndex> columns) {
    for (const ColumnIndex column : columns) {
        empty_sums_.push_back({column});
    }
}

void ControlRule::start(const TableReader& table) {
    header_ = &table.header;
    sums_ = empty_sums_;
}

void ControlRule::check_rows(RuleBatch& batch) const {
    auto& [sums, count] = batch.state.emplace<BatchSums>(empty_sums_);
    for_each_row(batch, [&](RowView row) {
        for (Sum& sum : sums) {
            sum.add(row);
        }
        count.add(row.is_condition_known() ? std::optional(Decimal{1}) : std::nullopt);
        return RowOutcome::checked;
    });
}

void ControlRule::merge_rows(RuleBatch& batch) {
    const auto& [sums, count] = batch.get_state<BatchSums>();
    for (std::size_t i = 0; i < sums.size(); ++i) {
        sums_[i].add(sums[i].value);
    }
    count_.add(count.value);
    for (const Row& row : batch.rows.batch->non_data_rows) {
        if (row.kind != RowKind::header) {
            add_non_data_row(row);
        }
    }
}

void ControlRule::compare(FindingStore& store, PendingFinding location,
                          std::string_view stated_prefix, const Decimal& stated,
                          std::string_view actual_prefix, const std::optional<Decimal>& found) {
    if (!found) {
        report_unreadable_part(
            store,
            location.column == PendingFinding::none
                ? "The number of rows"
                : "The sum of " + get_column_name(static_cast<ColumnIndex>(location.column)),
            location.column);
    } else if (auto finding = find_mismatch(std::move(location), stated_prefix, stated,
                                            actual_prefix, *found)) {
        if (finding->column == PendingFinding::none) {
            finding->amount.reset(); // a number of rows is not money
        }
        store.add(tag_finding(*finding, finding->detail));
    }
}

} // namespace rowcall

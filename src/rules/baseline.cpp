#include "rules/baseline.hpp"

#include <algorithm>

#include "rules/keyed_rows.hpp"

namespace rowcall {

bool has_key(RowView row, std::span<const ColumnIndex> key_columns) {
    return std::ranges::all_of(key_columns, [&](ColumnIndex column) {
        return row.state(column) <= CellState::constraint_failed;
    });
}

void BaselineCollector::check_rows(RuleBatch& batch) const {
    const BaselineSpec& columns = *spec().baseline;
    KeyedRows& keyed = batch.state.emplace<KeyedRows>(batch.rows);
    for_each_row(batch, [&](RowView row) {
        if (row.is_known(columns.value_column) && has_key(row, columns.key_columns)) {
            keyed.add(row, columns.key_columns);
        }
        return RowOutcome::checked;
    });
}

void BaselineCollector::merge_rows(RuleBatch& batch) {
    const BaselineSpec& columns = *spec().baseline;
    auto& entries = baseline_->entries;
    batch.get_state<KeyedRows>().for_each(entries, [&](RowView row, HashedKey key) {
        const Decimal value = row.number(columns.value_column);
        if (entries.insert(key, {value, entries.size()}).first.value != value) {
            batch.findings.push_back(
                row.make_finding(FindingCode::duplicate_key, columns.key_columns.front()));
            batch.findings.back().detail = describe_key(schema(), columns.key_columns, key.bytes) +
                                           " appears twice, with different values.";
        }
    });
}

} // namespace rowcall

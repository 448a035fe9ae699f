#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "finding/pending_finding.hpp"
#include "schema/schema.hpp"
#include "table/batch.hpp"
#include "table/header.hpp"
#include "value/key.hpp"

namespace rowcall {

enum class CellState : std::uint8_t {
    valid = 0, // SIMD kernels write these two as "is empty"
    blank = 1,
    constraint_failed, ///< it has a value, but not one that its column allows
    parse_failed,      ///< as is every cell of a damaged row
    absent,            ///< the file lacks the column
};

/// One column's values in a batch, by row. Only `valid` and `constraint_failed` cells have one; the
/// `units` of all others are 0.
struct ColumnArray {
    std::optional<std::size_t> field;
    Type type = Type::text;
    int scale = 0; ///< of all `units`, but in a `decimal` column
    std::vector<CellState> states;
    std::vector<Int128> units;        ///< see Value
    std::vector<std::int16_t> scales; ///< of a `decimal` column
    std::vector<std::string_view>
        texts; ///< of text and datetimes; trimmed, before a `simd_padding`

    Decimal number(std::size_t row) const {
        return {units[row], type == Type::decimal ? scales[row] : scale};
    }
    bool has_value(std::size_t row) const {
        return states[row] == CellState::valid || states[row] == CellState::constraint_failed;
    }
    bool is_known(std::size_t row) const { return states[row] <= CellState::constraint_failed; }

    void set(std::size_t row, CellState state, const Decimal& number, std::string_view text) {
        states[row] = state;
        if (type != Type::text) {
            units[row] = number.units;
        }
        if (type == Type::decimal) {
            scales[row] = static_cast<std::int16_t>(number.scale);
        }
        if (type == Type::text || type == Type::datetime) {
            texts[row] = text;
        }
    }
};

/// A batch whose cells have been read and typed.
struct TypedBatch {
    const Schema* schema = nullptr;
    const Batch* batch = nullptr;
    std::vector<ColumnArray> columns;
    /// Rows that hold no data: a total, the header again. They are errors already, and their cells
    /// are blank, so that they cause no finding in every rule.
    std::vector<std::uint8_t> is_excluded;

    std::size_t size() const { return batch->rows.size(); }
    SequenceNumber sequence_number() const { return batch->sequence_number; }
    void exclude_row(std::size_t row);
};

/// One row of a TypedBatch.
class RowView {
public:
    /// Without `is_condition_known`, the cell that the rule's `when` tests is unreadable.
    RowView(const TypedBatch& rows, std::size_t index, bool is_condition_known = true)
        : rows_(&rows),
          index_(static_cast<std::uint32_t>(index)),
          is_condition_known_(is_condition_known) {}

    const Row& source() const { return rows_->batch->rows[index_]; }
    const Schema& schema() const { return *rows_->schema; }
    std::size_t index() const { return index_; }
    bool is_condition_known() const { return is_condition_known_; }
    CellState state(ColumnIndex column) const { return rows_->columns[column].states[index_]; }
    bool is_blank(ColumnIndex column) const { return state(column) == CellState::blank; }
    /// Whether it is blank or has a value, and the rule is known to apply.
    bool is_known(ColumnIndex column) const {
        return is_condition_known_ && rows_->columns[column].is_known(index_);
    }
    bool are_known(std::span<const ColumnIndex> columns) const {
        return std::ranges::all_of(columns, [&](ColumnIndex column) { return is_known(column); });
    }

    /// 0 for a blank cell.
    Decimal number(ColumnIndex column) const { return rows_->columns[column].number(index_); }
    std::string_view text(ColumnIndex column) const { return rows_->columns[column].texts[index_]; }
    /// Of a date or datetime that has a value.
    Day day(ColumnIndex column) const {
        const bool is_day = rows_->columns[column].type == Type::date;
        return is_day ? static_cast<Day>(number(column).units) : date_time(column).day;
    }
    /// Of a datetime that has a value, as written.
    DateTime date_time(ColumnIndex column) const;
    std::optional<std::size_t> field(ColumnIndex column) const {
        return rows_->columns[column].field;
    }
    /// The cell as written; empty if the file lacks the column.
    Cell cell(ColumnIndex column) const;

    /// The key of the cell's value or, where it has none, of its text.
    void append_key(ByteBuffer& key, ColumnIndex column) const {
        const ColumnArray& values = rows_->columns[column];
        if (values.has_value(index_) && values.type == Type::text) {
            rowcall::append_key(key, values.texts[index_]);
        } else if (values.has_value(index_)) {
            rowcall::append_key(key, values.number(index_));
        } else if (values.states[index_] == CellState::blank && rows_->is_excluded[index_] == 0) {
            key += blank_key;
        } else {
            append_written_key(key, column);
        }
    }
    [[gnu::always_inline]] void append_key(ByteBuffer& key,
                                           std::span<const ColumnIndex> columns) const {
        if (columns.size() == 1 && state(columns[0]) == CellState::valid &&
            rows_->columns[columns[0]].type == Type::text) {
            if (const std::size_t size =
                    put_key(key.reserve_tail(max_short_key_size), text(columns[0]))) {
                key.extend(size);
                return;
            }
        }
        append_joined_key(key, columns);
    }
    /// The value in its clean form.
    std::string format_value(ColumnIndex column) const;

    /// A finding for this row, with the row's affected amount.
    PendingFinding make_finding(FindingCode code) const;
    PendingFinding make_finding(FindingCode code, ColumnIndex column) const;
    /// The same in place, for the findings that every row may have. The value is only borrowed.
    void populate_finding(PendingFinding& finding) const;
    void populate_finding(PendingFinding& finding, ColumnIndex column) const;

private:
    /// The amount affected in the row, if that can be known.
    std::optional<Decimal> get_affected_amount() const;
    void append_joined_key(ByteBuffer& key, std::span<const ColumnIndex> columns) const;
    void append_written_key(ByteBuffer& key, ColumnIndex column) const;

    const TypedBatch* rows_;
    std::uint32_t index_;
    bool is_condition_known_;
};

/// A finding at a line, data or not, with that line as its value.
PendingFinding make_line_finding(const Row& row, FindingCode code);

/// `entry "J1"`, or `entry "J1", year "2026"`.
std::string describe_key(const Schema& schema, std::span<const ColumnIndex> columns,
                         std::string_view key);

} // namespace rowcall

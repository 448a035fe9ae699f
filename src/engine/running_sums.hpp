#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// The prefix sums of a table's number columns, to find values that equal the sum of a section.
///
/// The sums are only compared, never shown. They are therefore kept modulo 2^128, at one fixed
/// scale for each column, and cannot overflow.
class RunningSums {
public:
    using Residue = __uint128_t;
    /// One for each of `get_columns`.
    using Residues = std::vector<Residue>;

    struct SummedColumn {
        ColumnIndex index;
        std::size_t field;
        Type type;
        bool has_scale_by_cell;
    };
    /// The prefix sums at the start of a section.
    struct Checkpoint {
        Residues sums;
        std::uint64_t row_count = 0;
    };

    /// Where a section that ends at the current row may start.
    enum StartIndex : std::uint8_t {
        header_start,
        provisional_start, ///< at the header, without the provisional totals
        total_start,       ///< after the last total
        break_start,       ///< after the last blank line, skipped line or possible total
    };

    RunningSums(const Schema& schema, const Header& header);

    std::span<const SummedColumn> get_columns() const { return columns_; }
    const Checkpoint& get_current() const { return current_; }
    const Checkpoint& get_start(StartIndex index) const { return starts_.at(index); }
    /// The starts after earlier totals, for a total of several sections.
    const std::deque<Checkpoint>& get_outer_starts() const { return outer_starts_; }

    void load_values(const TypedBatch& rows, std::size_t index, Residues& values) const;
    /// For a line that is not in a TypedBatch. A cell that does not parse counts as 0.
    void parse_values(const Row& row, Residues& values) const;

    void add_row(const Residues& values);
    /// Adds the rows from `begin` up to `end`, or up to the first with a value that equals the sum
    /// since a StartIndex. Returns the index of the first row not added.
    std::size_t add_rows_until_match(const TypedBatch& rows, std::size_t begin, std::size_t end);

    /// Starts a section after a blank or skipped line.
    void mark_break();
    /// Starts a section after a total, which was not added.
    void mark_total();
    /// Starts a section after a row that was added, and may yet prove to be a total.
    void mark_provisional_total(const Residues& values);

private:
    std::size_t scan_column(const ColumnArray& values, std::size_t position, std::size_t begin,
                            std::size_t end);

    const Schema& schema_;
    std::vector<SummedColumn> columns_;
    Checkpoint current_;
    std::array<Checkpoint, 4> starts_;
    std::deque<Checkpoint> outer_starts_;
    Residues scanned_sums_;
};

} // namespace rowcall

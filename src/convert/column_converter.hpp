#pragma once

#include <cstdint>
#include <vector>

#include "convert/cell_cache.hpp"
#include "convert/cell_validator.hpp"
#include "convert/pattern_filter.hpp"
#include "convert/typed_batch.hpp"
#include "table/table.hpp"

namespace rowcall {

/// A bad cell, before its row's affected amount is known, or whether the row is excluded.
struct BadCell {
    std::uint32_t row;
    std::uint32_t column;
    FindingCode code;
    Severity severity = Severity::error;
};

/// Converts a batch's cells, one column at a time. Each thread has its own.
///
/// A SIMD kernel accepts the common valid cells, and a CellCache those that were validated before.
/// All others go to the CellValidator.
class ColumnConverter {
public:
    ColumnConverter(const ConversionPlan& plan, const TableReader& table);

    /// The result is valid until the next call.
    TypedBatch& read(const Batch& batch);

    /// Within each column, in the order of their rows.
    const std::vector<BadCell>& bad_cells() const { return bad_cells_; }
    /// The rows in which a cell on the slow path may be the label of a total.
    const std::vector<std::uint32_t>& labelled_rows() const { return labelled_rows_; }
    const std::vector<std::uint32_t>& damaged_rows() const { return damaged_; }
    /// The rows with a parse error, an overflow or an irregular quote.
    const std::vector<std::uint32_t>& get_irregular_rows() const { return irregular_rows_; }
    CellValidator& get_validator(ColumnIndex column) { return validators_[column]; }
    /// How many cells took the value above them, by column, in the last batch.
    const std::vector<std::uint64_t>& filled_down() const { return filled_down_; }

private:
    void read_column(ColumnIndex column);
    /// Whether a cell's kind or number format, which the kernels and the cache do not see, decides
    /// its value.
    bool needs_scalar_path(ColumnIndex column) const;
    /// Whether the cell is the covered part of a merged one, which is reported once for all its
    /// rows.
    bool is_covered_by_merge(const Row& row, std::size_t field) const;
    /// Runs the SIMD kernel on `column`. Returns the rows that need the scalar validator, or
    /// nullopt if the column has no kernel.
    std::optional<std::span<const std::uint32_t>> run_fast_path(ColumnIndex column);
    /// Stores the valid cells of an identifier column, and returns the other rows.
    std::span<const std::uint32_t> parse_identifiers(ColumnIndex column);
    /// The storage for the compact form of a cell in an identifier column.
    TextValidator::Buffer get_identifier_buffer(ColumnIndex column, std::size_t row);
    void read_through_cache(ColumnIndex column);
    void validate_cell(ColumnIndex column, std::size_t row);
    void store(ColumnIndex column, std::size_t row, const CellResult& cell_result);
    void fill_down(ColumnIndex column);
    void apply_sign(ColumnIndex column, const Sign& sign);

    const ConversionPlan& plan_;
    const TableReader& table_;
    const SimdTarget* simd_;
    std::vector<CellValidator> validators_;
    CellCache cache_;
    TypedBatch rows_;
    std::vector<std::uint32_t> slow_path_rows_;
    std::vector<std::uint32_t> damaged_;
    std::vector<std::uint32_t> irregular_rows_;
    std::vector<BadCell> bad_cells_;
    std::vector<std::uint32_t> labelled_rows_;
    std::vector<std::uint64_t> filled_down_;
    std::vector<std::vector<char>> identifiers_;                ///< by column
    std::vector<std::optional<PatternFilter>> pattern_filters_; ///< by column, on first use
    std::vector<std::string> above_; ///< copies of `Batch::above`, with `simd_padding`
};

} // namespace rowcall

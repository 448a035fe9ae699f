#pragma once

#include <span>
#include <vector>

#include "schema/schema.hpp"
#include "table/header.hpp"
#include "table/row.hpp"

namespace rowcall {

/// What the rows under a header look like. It tells data from other lines.
class RowShape {
public:
    /// A column that the header has.
    struct BoundColumn {
        const Column* column;
        std::size_t field;
    };

    /// Accepts rows of any width, and recognises no line as data.
    RowShape() = default;
    RowShape(const Schema& schema, const Header& header, bool is_workbook);

    /// The cells that every row can be asked for.
    std::size_t width() const { return width_; }
    std::size_t get_max_fields() const { return max_fields_; }
    bool accepts_field_count(std::size_t fields) const {
        return fields >= min_fields_ && fields <= max_fields_;
    }
    /// How many rows make a batch at most, so that short lines under a wide header stay small.
    std::size_t get_max_batch_rows() const { return (std::size_t{1} << 19) / (width_ + 1); }
    bool is_multiline(std::size_t field) const;

    /// Sets the row's `parse_error` and `overflows` from its fields.
    void validate_width(Row& row) const;

    /// The ways in which a line can read as a row: by each date or number column or, if there is
    /// none, by its width alone.
    std::size_t ways() const { return std::max<std::size_t>(typed_columns_.size(), 1); }
    /// Calls `found(way)` for each that holds. A date column holds whatever the line's width.
    template <class Found>
    void find_ways(std::span<const Cell> cells, Found found) const {
        const bool fits = has_width(cells.size());
        if (typed_columns_.empty() && fits) {
            found(0);
        }
        for (std::size_t way = 0;
             way < typed_columns_.size() && typed_columns_[way].field < cells.size(); ++way) {
            if ((fits || is_date(typed_columns_[way].column->type())) &&
                parses(cells[typed_columns_[way].field], *typed_columns_[way].column)) {
                found(way);
            }
        }
    }

    bool reads_as_row(std::span<const Cell> cells) const;
    /// Whether a line outside the table must be taken for a misplaced row.
    bool looks_like_data(std::span<const Cell> cells) const;
    /// Whether `cells` fill every required column.
    bool fills_required_cells(std::span<const Cell> cells) const;
    /// Whether `cells` also have a value of the right type in each filled date or number column,
    /// and an amount if the table has any. Cells right of the table do not count.
    bool fits_types(std::span<const Cell> cells) const;
    bool has_column(bool (*has_type)(Type)) const;

private:
    static bool parses(Cell cell, const Column& column);
    bool has_width(std::size_t fields) const;
    bool has_date_and_amount(std::span<const Cell> cells) const;

    std::size_t width_ = 0;
    std::size_t min_fields_ = 0;
    std::size_t max_fields_ = max_columns;

    bool tolerates_overflow_ = true;
    std::vector<BoundColumn> bound_columns_;    ///< by field
    std::vector<BoundColumn> typed_columns_;    ///< the date and number columns among them
    std::vector<const Column*> format_columns_; ///< one of those for each format
};

} // namespace rowcall

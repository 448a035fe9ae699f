#pragma once

#include <span>
#include <string>
#include <vector>

#include "value/common_values.hpp"

// What a line outside the table holds, whatever formats it is written in.

namespace rowcall {

/// The kinds of value in a line's cells, by field.
class LineProfile {
public:
    LineProfile() = default;
    explicit LineProfile(std::span<const Cell> cells);

    std::span<const CommonValue> get_values() const { return values_; }
    std::size_t count_filled_cells() const;
    bool has_value(CommonValue value) const;
    bool has_date_and_decimals() const {
        return has_value(CommonValue::date) && has_value(CommonValue::decimal_number);
    }

private:
    std::vector<CommonValue> values_;
};

/// Measures runs of consecutive lines that have one width, and a date or number in one position.
class TableRunTracker {
public:
    /// A line needs `min_filled_count` cells to be part of a run.
    explicit TableRunTracker(std::size_t min_filled_count) : min_filled_count_(min_filled_count) {}

    /// Returns the length of the longest run that ends with this line.
    std::size_t add_line(const LineProfile& line, std::size_t width);

private:
    struct Run {
        bool is_date = false;
        std::size_t length = 0;
    };

    std::size_t min_filled_count_;
    std::size_t width_ = 0;
    std::vector<Run> runs_; ///< by field
};

} // namespace rowcall

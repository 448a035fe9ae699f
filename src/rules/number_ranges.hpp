#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// Consecutive numbers of one sequence, and the first row that has the lowest of them.
struct NumberRange {
    Int128 low = 0;
    Int128 high = 0;
    std::uint64_t row = 0; ///< 0 for an empty range
    std::uint64_t line = 0;
    std::uint32_t sequence_id = 0;
    std::uint32_t file_index = 0;
    std::uint32_t high_file_index = 0; ///< of the file that has `high`
    std::uint8_t low_width = 0;        ///< the number of digits, as written in a text column
    std::uint8_t high_width = 0;

    /// Extends this range by `other` if the two overlap or are adjacent, and returns whether so.
    bool try_merge(const NumberRange& other) {
        if (other.sequence_id != sequence_id || other.low > high + 1 || other.high + 1 < low) {
            return false;
        }
        if (other.high > high) {
            std::tie(high, high_file_index, high_width) =
                std::tie(other.high, other.high_file_index, other.high_width);
        }
        if (std::tie(other.low, other.file_index, other.row) < std::tie(low, file_index, row)) {
            std::tie(low, file_index, row, line, low_width) =
                std::tie(other.low, other.file_index, other.row, other.line, other.low_width);
        }
        return true;
    }

    auto get_sort_key() const { return std::tuple(sequence_id, low); }
};

/// The ranges of any number of sequences. It merges them as it grows, so that its size depends on
/// the number of gaps and not on the number of rows.
class NumberRangeSet {
public:
    void add(const NumberRange& range) {
        constexpr std::size_t min_unmerged_count = 1024;
        ranges_.push_back(range);
        if (ranges_.size() > 2 * merged_count_ + min_unmerged_count) {
            merge();
        }
    }

    /// Returns the ranges, disjoint and sorted by `get_sort_key`.
    const std::vector<NumberRange>& merge() {
        const auto middle = ranges_.begin() + static_cast<std::ptrdiff_t>(merged_count_);
        std::ranges::sort(middle, ranges_.end(), {}, &NumberRange::get_sort_key);
        std::ranges::inplace_merge(ranges_, middle, {}, &NumberRange::get_sort_key);
        merged_count_ = 0;
        for (const NumberRange& range : ranges_) {
            if (merged_count_ == 0 || !ranges_[merged_count_ - 1].try_merge(range)) {
                ranges_[merged_count_++] = range;
            }
        }
        ranges_.resize(merged_count_);
        return ranges_;
    }

private:
    std::vector<NumberRange> ranges_;
    std::size_t merged_count_ = 0; ///< this many at the front are sorted and disjoint
};

} // namespace rowcall

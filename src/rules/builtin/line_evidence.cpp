#include "rules/builtin/line_evidence.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace rowcall {

LineProfile::LineProfile(std::span<const Cell> cells)
    : values_(cells | std::views::transform(classify_common_value) |
              std::ranges::to<std::vector>()) {}

std::size_t LineProfile::count_filled_cells() const {
    return values_.size() -
           static_cast<std::size_t>(std::ranges::count(values_, CommonValue::empty));
}

bool LineProfile::has_value(CommonValue value) const {
    return std::ranges::contains(values_, value);
}

std::size_t TableRunTracker::add_line(const LineProfile& line, std::size_t width) {
    if (std::exchange(width_, width) != width) {
        runs_.clear();
    }
    runs_.resize(line.count_filled_cells() < min_filled_count_ ? 0 : line.get_values().size());
    std::size_t longest = 0;
    for (std::size_t field = 0; field < runs_.size(); ++field) {
        const CommonValue value = line.get_values()[field];
        const bool is_date = value == CommonValue::date;
        Run& run = runs_[field];
        const std::size_t length = run.is_date == is_date ? run.length + 1 : 1;
        run = {is_date, is_date || is_number(value) ? length : 0};
        longest = std::max(longest, run.length);
    }
    return longest;
}

} // namespace rowcall

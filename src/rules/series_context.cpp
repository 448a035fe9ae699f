#include "rules/series_context.hpp"

#include <algorithm>
#include <ranges>

namespace rowcall {

void SeriesContext::finish(FindingStore& store, Result& result) {
    for (const auto& state : states_ | std::views::values) {
        state->finish(store, result);
    }
}

bool SeriesContext::overlaps(std::size_t earlier_index) const {
    const std::optional<Period>& earlier = files_[earlier_index].period;
    const std::optional<Period>& current = files_[file_index_].period;
    return earlier && current && current->first < earlier->last;
}

bool SeriesContext::should_continue(std::size_t earlier_index) const {
    const SeriesFile& earlier = files_[earlier_index];
    const bool is_inside_another =
        earlier.overlap && earlier.period && earlier.overlap->last == earlier.period->last;
    const auto is_unreadable = [](const SeriesFile& file) { return file.result->lines.total == 0; };
    const bool lacks_date = earlier.period && !files_[file_index_].period;
    return !is_inside_another && !lacks_date && !overlaps(earlier_index) &&
           std::ranges::none_of(files_.subspan(earlier_index, file_index_ - earlier_index),
                                is_unreadable);
}

void SeriesContext::add_link(int rule_index, std::size_t file_index, std::size_t other_index,
                             bool is_unbroken) {
    links_.insert({rule_index, std::min(file_index, other_index), std::max(file_index, other_index),
                   is_unbroken});
}

bool SeriesContext::is_unbroken_before(std::size_t file_index) const {
    std::map<int, bool> is_unbroken_by_rule;
    for (const auto& [rule_index, earlier, later, is_unbroken] : links_) {
        if (earlier < file_index && file_index <= later) {
            is_unbroken_by_rule.try_emplace(rule_index, true).first->second &= is_unbroken;
        }
    }
    return std::ranges::contains(is_unbroken_by_rule | std::views::values, true);
}

} // namespace rowcall

#include "convert/pattern_filter.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace rowcall {

bool PatternFilter::matches_lines(std::size_t line_count) const {
    std::string scratch;
    std::uint32_t line_feed_count = 0; // a narrow sum vectorises better than std::count's
    for (const char byte : lines_.view()) {
        line_feed_count += byte == '\n' ? 1 : 0;
    }
    return line_list_ && line_feed_count == line_count &&
           line_list_->matches_whole(normalize_nfc(lines_.view(), scratch));
}

std::size_t PatternFilter::add_slow_path_rows(std::span<const std::string_view> texts,
                                              std::span<std::uint32_t> slow_path_rows,
                                              std::size_t count) {
    constexpr std::size_t group_size = 64;
    std::span<const std::uint32_t> listed_rows = slow_path_rows.first(count);
    std::size_t end = count;
    for (std::size_t first = 0; first < texts.size(); first += group_size) {
        std::size_t group_end = end;
        lines_.clear();
        for (std::size_t row = first; row < std::min(first + group_size, texts.size()); ++row) {
            if (!listed_rows.empty() && listed_rows.front() == row) {
                listed_rows = listed_rows.subspan(1);
            } else if (!texts[row].empty()) {
                (lines_ += texts[row]) += '\n';
                slow_path_rows[group_end++] = static_cast<std::uint32_t>(row);
            }
        }
        end = matches_lines(group_end - end) ? end : group_end;
    }
    const std::span<std::uint32_t> rows = slow_path_rows.first(end);
    std::ranges::inplace_merge(rows, rows.begin() + static_cast<std::ptrdiff_t>(count));
    return end;
}

} // namespace rowcall

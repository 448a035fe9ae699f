#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "text/pattern.hpp"
#include "util/byte_buffer.hpp"

namespace rowcall {

/// The fast path of a column's `pattern`. One match covers many cells, since starting a match costs
/// more than a short cell's bytes do.
class PatternFilter {
public:
    /// With fewer rows, compiling the filter costs more than it saves.
    static constexpr std::size_t min_row_count = 32;

    explicit PatternFilter(const Pattern& pattern) : line_list_(pattern.make_line_list_pattern()) {}

    /// The first `count` of `slow_path_rows` are ascending indexes into `texts`. Adds those of the
    /// other texts that may not match, except empty ones, and returns the new count.
    std::size_t add_slow_path_rows(std::span<const std::string_view> texts,
                                   std::span<std::uint32_t> slow_path_rows, std::size_t count);

private:
    bool matches_lines(std::size_t line_count) const;

    std::optional<Pattern> line_list_;
    ByteBuffer lines_;
};

} // namespace rowcall

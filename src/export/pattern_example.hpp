#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rowcall {

/// Builds a text that the regular expression `pattern` is likely to match; the caller verifies it.
/// Each group takes its first alternative, and each quantifier the count nearest to `repeat_count`.
std::string make_pattern_example(std::string_view pattern, std::size_t repeat_count);

} // namespace rowcall

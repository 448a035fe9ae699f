#pragma once

#include <string_view>
#include <vector>

#include "value/cell_format.hpp"

namespace rowcall {

/// Splits a format `code` into sections, each with its tokens, its condition and the currency of a
/// `[$€-407]`. Context is not applied yet: every m is a month and every comma a `comma`.
std::vector<FormatSection> tokenize_format(std::string_view code);

} // namespace rowcall

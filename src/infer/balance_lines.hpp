#pragma once

#include <span>

#include "infer/line_roles.hpp"

namespace rowcall {

/// Sets `LineRole::balance` on the lines that have the form of a row, and that only other lines
/// show to be balances.
void mark_balance_lines(std::span<SampleLine> lines, const TableLayout& layout);

} // namespace rowcall

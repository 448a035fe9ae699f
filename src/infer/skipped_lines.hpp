#pragma once

#include <span>

#include "infer/draft_model.hpp"

namespace rowcall {

/// Adds `skip` patterns to `model` for the lines that are not rows, other than `total_rows`. A line
/// that no pattern can tell from the rows becomes a stray row.
void declare_skipped_lines(DraftModel& model, std::span<const SampleLine* const> total_rows);

/// Adds a `skip` pattern for `line`, a title line of `file`, unless it may be a row of a table.
/// Returns whether it added one.
bool declare_title_line(DraftModel& model, const SampleFile& file, const SampleLine& line);

} // namespace rowcall

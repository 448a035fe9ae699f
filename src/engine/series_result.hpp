#pragma once

#include <span>

#include "engine/plan.hpp"

namespace rowcall {

/// Adds the counts, totals, rule outcomes and audit record of `file` to those of `series`.
void add_file_figures(const Result& file, Result& series);

/// Sets the hint of each of `series.causes`. `cause_ids[file_index][id]` is the id in the series of
/// the cause that has `id` in that file.
void set_series_hints(std::span<const std::vector<std::size_t>> cause_ids, Result& series);

} // namespace rowcall

#pragma once

#include <optional>

#include "convert/conversion_plan.hpp"

// The terms on which vector code may take a column's cells as good. There are none for a column
// with a constraint that the proof does not cover.

namespace rowcall {

std::optional<TextKernelOptions> make_text_kernel_options(const ColumnPlan& plan);
std::optional<NumberKernelOptions> make_number_kernel_options(const ColumnPlan& plan);

} // namespace rowcall

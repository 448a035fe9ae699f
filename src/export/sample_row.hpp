#pragma once

#include <string>
#include <vector>

#include "engine/plan.hpp"

namespace rowcall {

/// A template's sample row, as the cells of a CSV file. Each cell satisfies its column, and the row
/// satisfies the rules that concern single rows, wherever a bounded search finds such values.
std::vector<std::string> make_sample_row(const Plan& plan, const ReferenceData& references);

/// The values that `column` allows, written in its format; empty unless it lists them.
std::vector<std::string> list_allowed_values(const ColumnPlan& column);

} // namespace rowcall

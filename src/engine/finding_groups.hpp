#pragma once

#include "engine/plan.hpp"
#include "hints/hints.hpp"

namespace rowcall {

/// Turns the result's listing into ranked causes with their messages and hints, and gives the
/// verdict.
void build_finding_groups(const Plan& plan, const TableFacts& facts, Result& result);

} // namespace rowcall

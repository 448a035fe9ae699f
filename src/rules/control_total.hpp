#pragma once

#include "rowcall/checker.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// The rule that compares the rows with one control figure from outside the file.
RuleSpec make_control_total_spec(const Schema& schema, const ControlTotal& control_total);

} // namespace rowcall

#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/plan.hpp"
#include "input/open_table.hpp"

namespace rowcall {

/// Reads the master lists and the baseline that `schema` needs. They pass through the same reader
/// as the data, but a fault in one is not the data's, so it is an Error.
ReferenceData load_references(const Schema& schema, const CheckOptions& options,
                              const ExecutionOptions& execution);

/// `schema` with its types and layout, but no constraints on values, and only rules of
/// `kept_kinds`. It suits a file that was valid at another time, or that gets no verdict.
Schema remove_constraints(Schema schema, std::initializer_list<std::string_view> kept_kinds);

/// The first finding of `cause` in one line, for the message of an Error.
std::string describe_first(const Result& result, const FindingGroup& cause);

} // namespace rowcall

#pragma once

#include <vector>

#include "infer/draft_model.hpp"
#include "rowcall/result.hpp"

namespace rowcall {

/// Checks each file of `model` against it, and replaces `model.failures`. Returns the results.
std::vector<Result> check_draft(DraftModel& model, const ExecutionOptions& execution);

/// Checks a new draft, drops the tentative rules that fail, and declares the title lines that the
/// checker takes for data. A large file is checked only once. Returns the first file's result.
Result verify_draft(DraftModel& model, const ExecutionOptions& execution);

} // namespace rowcall

#pragma once

#include <vector>

#include "infer/draft_model.hpp"

namespace rowcall {

/// Infers a schema from all rows of `inputs`. `given` has the options that the user set. Throws an
/// Error if an input has no table.
DraftModel infer_schema(const std::vector<InputPtr>& inputs, const FileOptions& given,
                        const ExecutionOptions& execution);

} // namespace rowcall

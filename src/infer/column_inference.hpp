#pragma once

#include "infer/draft_model.hpp"

namespace rowcall {

/// Merges the fields of `model.files` into `model.columns`, and infers the type of each.
void infer_columns(DraftModel& model);

} // namespace rowcall

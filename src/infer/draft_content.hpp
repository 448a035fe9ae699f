#pragma once

#include <string>

#include "infer/draft_model.hpp"
#include "rowcall/draft.hpp"

namespace rowcall {

/// The public view of `model`.
DraftContent make_draft_content(const DraftModel& model);

/// The schema that `content` describes, as commented TOML.
std::string format_draft(const DraftContent& content);

} // namespace rowcall

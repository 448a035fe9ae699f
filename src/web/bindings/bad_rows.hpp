#pragma once

#include <span>

#include "js_value.hpp"
#include "rowcall/input_source.hpp"
#include "rowcall/result.hpp"
#include "rowcall/schema.hpp"

namespace rowcall::web {

/// Passes the findings of `result` to `host`, and then the cells of their rows, for which it reads
/// `inputs` again. Returns the members of `BadRows` that `host` does not assemble.
JsValue collect_bad_rows(const Result& result, std::span<const InputPtr> inputs,
                         const Schema& schema, const JsValue& host);

} // namespace rowcall::web

#pragma once

#include "js_value.hpp"
#include "rowcall/result.hpp"

namespace rowcall::web {

/// `result` as a `CheckResult` of protocol.ts.
JsValue convert_result(const Result& result);

} // namespace rowcall::web

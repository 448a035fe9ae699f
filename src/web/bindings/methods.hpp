#pragma once

#include "js_value.hpp"

// The members of `Methods` in protocol.ts. `host` is an instance of Host in worker/host.ts.
namespace rowcall::web {

JsValue list_builtins(const JsValue& input, const JsValue& host);
JsValue describe_schema(const JsValue& input, const JsValue& host);
JsValue write_template_file(const JsValue& input, const JsValue& host);
JsValue preview_text(const JsValue& input, const JsValue& host);
JsValue update_draft(const JsValue& input, const JsValue& host);
JsValue check_input_files(const JsValue& input, const JsValue& host);
JsValue export_file(const JsValue& input, const JsValue& host);
JsValue reconcile_files(const JsValue& input, const JsValue& host);

} // namespace rowcall::web

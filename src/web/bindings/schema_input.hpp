#pragma once

#include "js_value.hpp"
#include "rowcall/schema.hpp"

namespace rowcall::web {

/// Converts `ReadOptions` of protocol.ts.
ReadOptions parse_read_options(const JsValue& options);

/// Opens the `references` of a `SchemaInput`. It throws an Error for any other path.
InputResolver make_resolver(const JsValue& schema, const JsValue& host);

/// Loads a `SchemaInput`.
SchemaPtr load_schema_input(const JsValue& schema, const InputResolver& resolver);

} // namespace rowcall::web

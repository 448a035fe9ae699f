#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/input_source.hpp"
#include "rowcall/schema.hpp"

namespace rowcall {

/// The schema of a receiving system that is embedded in the library.
struct BuiltinSchema {
    std::string_view name;  ///< "xero-bank-dmy"
    std::string_view title; ///< "Xero bank statement, day first"
    std::string_view text;  ///< commented TOML
};

/// Sorted by name.
std::span<const BuiltinSchema> get_builtin_schemas();
std::vector<std::string> get_builtin_schema_names();
/// Returns nullptr if no built-in schema has this `name`.
const BuiltinSchema* find_builtin_schema(std::string_view name);
SchemaPtr load_builtin_schema(const BuiltinSchema& builtin, const ReadOptions& overrides = {});

/// Returns the names of the built-in schemas whose header the start of `input` has. `input` must
/// not be a stream. A file that holds no table matches none.
std::vector<std::string> find_matching_builtin_schemas(const InputPtr& input,
                                                       const ReadOptions& options = {});

/// A column of a schema, as a destination of `[output.columns]`.
struct DestinationColumn {
    std::string name;
    std::string type;         ///< as in a schema
    bool is_required = false; ///< it needs a source
};

std::vector<DestinationColumn> get_destination_columns(const Schema& schema);
/// Whether `[output]` can write the form of `schema`.
bool is_writable(const Schema& schema);

} // namespace rowcall

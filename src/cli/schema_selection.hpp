#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace rowcall {

/// A file to check, and the schema to check it against.
struct SchemaAssignment {
    std::string file;
    std::string schema;  ///< a path or a built-in name; empty if there is a `failure`
    std::string failure; ///< why the file, or a dataset's pattern, has no schema or no file
};

/// Assigns the schema that `options` names to each of their files. If it holds `[[dataset]]`
/// tables, each file gets its dataset's schema, and no files means those of all datasets.
std::vector<SchemaAssignment> assign_schemas(const Options& options);

/// Loads the schema for the first file of `options`, with their overrides.
SchemaPtr load_selected_schema(const Options& options);

} // namespace rowcall

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/config_node.hpp"
#include "rowcall/input_source.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// The tree of a schema, merged with all that it extends. Its paths are relative to the first
/// source.
struct SchemaDocument {
    ConfigNode root;
    std::vector<SchemaSource> sources; ///< its own, then those that it extends
};

/// A resolver that always throws, so that only built-in schemas can be named.
InputPtr open_no_file(const std::string& path);

SchemaSource read_schema_source(const InputSource& input);
/// Reads the file `name` in `directory` or, if there is none, the built-in schema of that name.
SchemaSource find_schema_source(const std::string& name, const std::string& directory,
                                const InputResolver& resolver);
/// The same for the text of `reference`, a key of the schema at `path`. Fails at `reference`.
SchemaSource find_schema_source(const ConfigNode& reference, const std::string& path,
                                const InputResolver& resolver);

/// Parses TOML, or a Table Schema if the path ends in .json, and resolves `extends`.
SchemaDocument parse_schema_document(const SchemaSource& source, const InputResolver& resolver);

} // namespace rowcall

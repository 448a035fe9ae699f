#pragma once

#include <string>
#include <string_view>

#include "loader/schema_document.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// Compiles a TOML schema, or a Table Schema if its path ends in .json. `resolver` opens the
/// schemas that it names.
Schema compile_schema(const SchemaSource& source, const InputResolver& resolver);
Schema read_schema(const InputSource& input, const InputResolver& resolver = open_file);
/// Paths in `text` are relative to `path`.
Schema parse_schema(std::string_view text, const std::string& path,
                    const InputResolver& resolver = open_file);
/// Compiles the tree `root`, without its `extends` and `[output]`.
Schema build_schema(const ConfigNode& root, const std::string& path);

} // namespace rowcall

#pragma once

#include <string>
#include <string_view>

#include "config/config_node.hpp"

namespace rowcall {

/// Translates a Frictionless Table Schema, version 1 or 2, into the tree of a rowcall schema.
/// Throws an Error for a feature that cannot be enforced.
ConfigNode translate_table_schema(std::string_view text, const std::string& path);

} // namespace rowcall

#pragma once

#include <optional>
#include <string>

#include "loader/table_schema/table_builder.hpp"

namespace rowcall {

/// Adds to `column` the keys that translate the type and format of `field`. Returns the RE2
/// expression that the type implies, if any.
std::optional<std::string> translate_field_type(const ConfigNode& field, TableBuilder& column);

} // namespace rowcall

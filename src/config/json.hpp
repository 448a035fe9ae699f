#pragma once

#include <string>
#include <string_view>

#include "config/config_node.hpp"

namespace rowcall {

/// Parses JSON, keeping numbers as written. A null is left out. A value's location is its path.
ConfigNode parse_json(std::string_view text, const std::string& name);

} // namespace rowcall

#pragma once

#include <string>
#include <string_view>

#include "config/config_node.hpp"

namespace rowcall {

/// Parses TOML. `name` is the file's name in messages.
ConfigNode parse_toml(std::string_view text, const std::string& name);

} // namespace rowcall

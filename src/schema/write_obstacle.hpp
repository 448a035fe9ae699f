#pragma once

#include <optional>
#include <string>

#include "schema/schema.hpp"

namespace rowcall {

/// Returns what prevents `[output]` from writing the form of `destination`, to follow "it has".
std::optional<std::string> find_write_obstacle(const Schema& destination);

} // namespace rowcall

#pragma once

#include "types/type.hpp"

namespace rowcall {

/// Reads the key `allow`.
std::vector<FindingCode> read_allowed_codes(const ConfigNode& list);

} // namespace rowcall

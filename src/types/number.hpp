#pragma once

#include "types/type.hpp"

namespace rowcall {

/// Reads the key `negative`.
Negatives read_negatives(const ConfigNode& list);

} // namespace rowcall

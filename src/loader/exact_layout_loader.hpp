#pragma once

#include "schema/schema.hpp"

namespace rowcall {

/// Reads `delimiter` and the other keys of the `[file]` table that fill `file.exact`. The keys
/// `header` and `header_row` must have been read.
void read_exact_layout(const ConfigNode& table, FileOptions& file);

} // namespace rowcall

#pragma once

#include "convert/typed_batch.hpp"

// NUL and Ctrl-Z indicate a damaged file, and end the file for some importers, in whichever column
// they are.

namespace rowcall {

/// Adds a `control-character` finding for each undeclared cell of `rows` with one of these bytes.
void add_control_byte_findings(const TypedBatch& rows, const Header& header,
                               PendingFindings& findings);

/// Names these bytes in the detail of each of `findings` whose value has one.
void name_control_bytes(std::span<PendingFinding> findings);

} // namespace rowcall

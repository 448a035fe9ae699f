#pragma once

#include "types/type.hpp"

namespace rowcall {

/// Reads a trimmed cell of a date or datetime column, with all that was written.
std::optional<DateTime> read_date_time(Cell cell, const ValueFormat& format);

} // namespace rowcall

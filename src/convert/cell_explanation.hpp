#pragma once

#include <string>

#include "types/column.hpp"
#include "value/cell.hpp"

namespace rowcall {

/// Why a workbook's typed `cell` gets the finding `code` in `column`, and the fix, where its
/// displayed text does not show that. Otherwise empty.
std::string explain_typed_cell(const Cell& cell, const Column& column, FindingCode code);

} // namespace rowcall

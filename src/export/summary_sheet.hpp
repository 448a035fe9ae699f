#pragma once

#include <string_view>

#include "export/workbook_writer.hpp"
#include "rowcall/result.hpp"

namespace rowcall {

/// The sheet of a marked copy with the verdict, both counts and the ranked causes.
void add_summary_sheet(WorkbookWriter& book, const Result& result, std::string_view caveat);

} // namespace rowcall

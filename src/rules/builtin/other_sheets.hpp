#pragma once

#include "table/table.hpp"

namespace rowcall {

/// One `row-outside-table` finding for each other sheet of `table`'s workbook that holds rows like
/// the table's, unless `schema` names its sheet or ignores that one.
PendingFindings find_rows_on_other_sheets(const TableReader& table, const Schema& schema);

} // namespace rowcall

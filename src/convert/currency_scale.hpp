#pragma once

#include <vector>

#include "convert/column_converter.hpp"

namespace rowcall {

/// Holds each amount in `column`, which has a `currency` key, against its row's currency: an amount
/// needs one, and unless the column declares `scale`, it may have only that currency's decimals.
void apply_currency(TypedBatch& rows, ColumnIndex column, std::vector<BadCell>& bad_cells);

} // namespace rowcall

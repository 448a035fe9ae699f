#pragma once

#include "schema/schema.hpp"

namespace rowcall {

/// Reads the key `currency` of the `[[column]]` table at `index`, once all columns are known.
void link_currency(const ConfigNode& table, ColumnIndex index, Schema& schema);

/// Keeps only the columns of `schema.file.impact` that are in the same currency as its first, so
/// that a row's amount is never a sum across currencies.
void limit_impact_to_one_currency(Schema& schema);

} // namespace rowcall

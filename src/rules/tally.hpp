#pragma once

#include <optional>
#include <vector>

#include "rowcall/result.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// `Tally::column` for a tally by `columns`: "region / type".
std::string format_tally_name(const Schema& schema, const std::vector<ColumnIndex>& columns);

/// The first date or datetime column, by which a table's months are determined.
std::optional<ColumnIndex> find_date_column(const Schema& schema);

/// Sorts `groups` by value, and adds up those with equal values. All have the same total columns.
void merge_equal_groups(std::vector<Group>& groups);
/// Adds each of `more` to the total of the same column in `totals`.
void add_totals(Totals& totals, const Totals& more);

/// The rule that adds a tally by `columns` to `Result::tallies`.
RuleSpec make_tally_spec(std::vector<ColumnIndex> columns);
/// The rule that fills `Result::months` from `date_column`.
RuleSpec make_month_tally_spec(ColumnIndex date_column);

} // namespace rowcall

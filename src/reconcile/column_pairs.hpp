#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.hpp"

namespace rowcall {

/// The columns to compare, as each schema numbers them.
struct ColumnPairs {
    std::vector<ColumnIndex> source;
    std::vector<ColumnIndex> imported;
};

std::optional<ColumnIndex> find_column_by_name(std::string_view name, const Schema& schema);
/// Whether `names` has `name`, compared as headers are.
bool contains_name(const std::vector<std::string>& names, std::string_view name);

/// Pairs the columns of equal name, other than `ignored_columns`. Throws an Error if there are
/// none, if two differ in type, or if `imported` lacks a date or number column of `source`.
ColumnPairs pair_columns(const Schema& source, const Schema& imported,
                         const std::vector<std::string>& ignored_columns);

} // namespace rowcall

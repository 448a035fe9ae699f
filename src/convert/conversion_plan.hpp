#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "schema/schema.hpp"
#include "simd/target.hpp"
#include "util/key_map.hpp"

namespace rowcall {

/// A set of keys; the payload is unused.
using KeySet = KeyMap<bool>;
/// The keys of the master list of each column that has a `lookup`.
using MasterLists = std::map<ColumnIndex, std::shared_ptr<const KeySet>>;

/// The type of a column's array. Amounts with a currency have a scale each, as decimals do.
inline Type get_storage_type(const Column& column) {
    return column.has_currency_scale ? Type::decimal : column.type();
}

/// A column with its constraints compiled.
struct ColumnPlan {
    const Column* column;
    std::optional<Bound> min; ///< with `today` resolved
    std::optional<Bound> max;
    std::shared_ptr<const KeySet> values;
    std::shared_ptr<const KeySet> master_list;
    /// The first column that validates every text as this one does. They share cache entries.
    ColumnIndex cache_id = 0;
    /// Set if a SIMD kernel covers all constraints of the column.
    std::optional<TextKernelOptions> text_kernel;
    std::optional<NumberKernelOptions> number_kernel;
};

/// A schema with all that the conversion of its cells needs.
class ConversionPlan {
public:
    /// Without `today`, a bound such as "today-45d" is relative to the local date.
    ConversionPlan(Schema schema, const MasterLists& master_lists,
                   std::optional<std::chrono::sys_days> today);
    ConversionPlan(const ConversionPlan&) = delete;
    ConversionPlan& operator=(const ConversionPlan&) = delete;

    const Schema& schema() const { return schema_; }
    const std::vector<ColumnPlan>& columns() const { return columns_; }

private:
    ColumnIndex find_cache_id(ColumnIndex index) const;

    Schema schema_;
    std::vector<ColumnPlan> columns_;
};

} // namespace rowcall

#pragma once

#include <chrono>
#include <memory>
#include <set>

#include "rules/batch_consumer.hpp"

namespace rowcall {

using MonthSet = std::set<std::chrono::year_month>;

/// Sets `Result::period` from `date_column`. If `months` is given, it receives each month that has
/// a row.
std::unique_ptr<BatchConsumer> make_period_collector(ColumnIndex date_column,
                                                     MonthSet* months = nullptr);

} // namespace rowcall

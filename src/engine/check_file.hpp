#pragma once

#include <vector>

#include "engine/plan.hpp"
#include "input/open_table.hpp"

namespace rowcall {

/// Checks one input. `extra_consumers` receive its rows too, after the rules of `plan`.
Result check_file(const Plan& plan, const InputPtr& input, const ExecutionOptions& execution,
                  const std::vector<BatchConsumer*>& extra_consumers = {},
                  SeriesContext* series = nullptr);

/// An empty store for the findings under `plan`.
std::shared_ptr<FindingStore> make_finding_store(const Plan& plan);

} // namespace rowcall

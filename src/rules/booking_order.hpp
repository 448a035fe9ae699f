#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// A row as an edge between two values of a running balance.
struct BalanceTransition {
    Decimal from;
    Decimal to;
};

/// Returns the indexes of `transitions` in an order in which as few as possible start elsewhere
/// than the previous one ends: an Eulerian trail from `start`, if there is one.
std::vector<std::size_t> find_booking_order(std::span<const BalanceTransition> transitions,
                                            const std::optional<Decimal>& start);

} // namespace rowcall

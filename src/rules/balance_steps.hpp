#pragma once

#include <optional>
#include <vector>

#include "rules/cell_location.hpp"

namespace rowcall {

/// One row of a running balance, in the direction of the file.
struct BalanceStep {
    /// The row's movement; negated if the newest row is first.
    Decimal delta;
    std::optional<Decimal> balance;
    bool is_delta_known = true;
    bool is_balance_known = true; ///< readable or blank
};

/// A row that is retained until its day is complete, for `any_order_within`.
struct BufferedBalanceStep : BalanceStep {
    CellLocation location;
    bool starts_day = false;
};

/// Puts the rows of one day into the order in which their balances follow from `start`, as far as
/// there is one. Of a day on which some rows have no balance, it may keep only the closing balance.
void reorder_balance_steps(std::vector<BufferedBalanceStep>& steps,
                           const std::optional<Decimal>& start, bool is_newest_first);

/// The balance before the first of `steps` in booking order, if that row has one.
std::optional<Decimal> find_start_balance(std::vector<BufferedBalanceStep> steps,
                                          bool is_newest_first);

} // namespace rowcall

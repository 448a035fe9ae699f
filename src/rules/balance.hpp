#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rules/entries.hpp"
#include "rules/rule.hpp"

namespace rowcall {

struct BalanceOptions {
    std::vector<ColumnIndex> amounts; ///< debit and credit, or one signed amount
    /// The columns of `per`. They are a prefix of `RuleSpec::group_columns`.
    std::vector<ColumnIndex> per;
};

inline Sides get_sides(RowView row, std::span<const ColumnIndex> amounts) {
    const bool is_known = row.is_known(amounts.front()) && row.is_known(amounts.back());
    const Decimal first = row.number(amounts[0]);
    if (amounts.size() == 2) {
        return {first, row.number(amounts[1]), is_known};
    }
    const Int128 debit = std::max<Int128>(first.units, 0);
    return {{debit, first.scale}, {debit - first.units, first.scale}, is_known};
}

/// The `unbalanced` finding of the group with `key`; `subject` starts its message.
PendingFinding make_unbalanced_finding(const RuleSpec& spec, std::string_view key,
                                       const Entry& entry, std::string_view subject);

/// The balance rule whose groups are runs of adjacent rows.
RuleFactory make_adjacent_balance_factory(BalanceOptions options);

} // namespace rowcall

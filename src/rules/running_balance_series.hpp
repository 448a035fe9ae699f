#pragma once

#include <optional>
#include <string_view>

#include "rules/cell_location.hpp"
#include "rules/packed_decimal.hpp"
#include "rules/rule.hpp"
#include "rules/series_context.hpp"
#include "util/key_map.hpp"

namespace rowcall {

/// The balances of one group before its oldest row and after its newest row in one file.
struct GroupBalances {
    std::optional<Decimal> opening;
    std::optional<Decimal> closing;
};

/// Verifies that each group of a running balance opens where it closed in an earlier file.
class RunningBalanceSeriesState : public SeriesState {
public:
    explicit RunningBalanceSeriesState(const RuleContext& context)
        : context_(context.series->make_rule_context(context.index)) {}

    /// The group's closing balance in the earlier files, if it is known.
    std::optional<Decimal> find_closing(HashedKey key) const;
    /// Adds a group of the current file. `location` is that of its oldest balance.
    void add_group(std::string_view key, const GroupBalances& balances,
                   const CellLocation& location, const Header& header);
    /// Reports on the current file. With `has_unassigned_rows`, any group may lack a row in it.
    void finish_file(bool has_unassigned_rows, FindingStore& store, Result& result);

    void finish(FindingStore& store, Result& result) override;

private:
    struct Closing {
        std::uint32_t file_index = 0;
        PackedDecimal balance;
        bool is_known = false;
    };

    RuleContext context_;
    KeyMap<Closing> closings_;
    std::optional<Decimal> first_opening_;
    std::size_t first_complete_file_index_ = 0; ///< the files from here on have no unassigned row

    // Of the current file
    PendingFindings findings_;
    std::uint64_t compared_count_ = 0;
    bool has_uncompared_group_ = false;
};

} // namespace rowcall

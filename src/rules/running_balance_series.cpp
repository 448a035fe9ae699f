#include "rules/running_balance_series.hpp"

#include <utility>

#include <fmt/format.h>

namespace rowcall {

std::optional<Decimal> RunningBalanceSeriesState::find_closing(HashedKey key) const {
    const Closing* closing = closings_.find(key);
    return closing != nullptr && closing->is_known ? std::optional(closing->balance.unpack())
                                                   : std::nullopt;
}

void RunningBalanceSeriesState::add_group(std::string_view key, const GroupBalances& balances,
                                          const CellLocation& location, const Header& header) {
    SeriesContext& series = *context_.series;
    const auto [stored, is_new] = closings_.insert(hash_key(key), {});
    const Closing previous =
        std::exchange(stored, {static_cast<std::uint32_t>(series.get_file_index()),
                               balances.closing.value_or(Decimal{}), balances.closing.has_value()});
    if (is_new) {
        first_opening_ = balances.opening;
        return;
    }
    if (!previous.is_known || !balances.opening ||
        previous.file_index < first_complete_file_index_ ||
        !series.should_continue(previous.file_index)) {
        has_uncompared_group_ = true;
        return;
    }
    ++compared_count_;
    const Decimal expected = previous.balance.unpack();
    const Decimal difference = (*balances.opening - expected).abs();
    series.add_link(context_.index, previous.file_index, series.get_file_index(),
                    difference.is_zero());
    if (!difference.is_zero()) {
        PendingFinding finding = location.make_finding(
            FindingCode::running_balance, context_.spec.balance_column.value_or(0), header);
        finding.amount = difference;
        finding.currency = find_currency(context_.spec, context_.spec.group_columns, key);
        findings_.push_back(tag_series_finding(
            context_, std::move(finding),
            fmt::format("{}This file opens with {}, but {} closes with {}: a difference of {}.",
                        describe_group(context_, key), balances.opening->to_grouped_string(),
                        series.get_file_name(previous.file_index), expected.to_grouped_string(),
                        difference.to_grouped_string())));
    }
}

void RunningBalanceSeriesState::finish_file(bool has_unassigned_rows, FindingStore& store,
                                            Result& result) {
    RuleOutcome outcome = make_series_outcome(context_);
    outcome.rows = std::exchange(compared_count_, 0);
    outcome.held = !std::exchange(has_uncompared_group_, false);
    result.rules.push_back(std::move(outcome));
    add_in_file_order(std::exchange(findings_, {}), store);
    if (has_unassigned_rows) {
        first_complete_file_index_ = context_.series->get_file_index() + 1;
    }
}

void RunningBalanceSeriesState::finish(FindingStore& /*store*/, Result& result) {
    if (closings_.size() != 1 || !first_opening_ || result.balances) {
        return;
    }
    closings_.for_each([&](std::string_view /*key*/, const Closing& closing) {
        if (closing.is_known) {
            result.balances = {first_opening_.value_or(Decimal{}), closing.balance.unpack()};
        }
    });
}

} // namespace rowcall

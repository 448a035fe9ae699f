#include "rules/balance_steps.hpp"

#include <algorithm>
#include <ranges>

#include "rules/booking_order.hpp"

namespace rowcall {
namespace {

using BalanceSteps = std::vector<BufferedBalanceStep>;

BalanceTransition make_transition(const Decimal& balance, const Decimal& delta,
                                  bool is_newest_first) {
    return is_newest_first ? BalanceTransition{balance, balance + delta}
                           : BalanceTransition{balance - delta, balance};
}

bool is_in_booking_order(const BalanceSteps& steps, std::optional<Decimal> expected,
                         bool is_newest_first) {
    for (const BalanceStep& step : steps) {
        if (step.balance) {
            const auto [from, to] = make_transition(*step.balance, step.delta, is_newest_first);
            if (expected && *expected != from) {
                return false;
            }
            expected = to;
        } else if (expected) {
            *expected += step.delta;
        }
    }
    return true;
}

/// Removes every balance but that of `closing`, and makes its row the day's newest.
void keep_closing_balance(BalanceSteps& steps, BalanceSteps::iterator closing,
                          bool is_newest_first) {
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        if (step != closing) {
            step->balance.reset();
        }
    }
    if (closing != steps.end()) {
        std::iter_swap(closing, is_newest_first ? steps.begin() : steps.end() - 1);
    }
}

} // namespace

void reorder_balance_steps(BalanceSteps& steps, const std::optional<Decimal>& start,
                           bool is_newest_first) {
    const auto has_balance = [](const BalanceStep& step) { return step.balance.has_value(); };
    const auto balance_count = static_cast<std::size_t>(std::ranges::count_if(steps, has_balance));
    if (!std::ranges::all_of(steps, &BalanceStep::is_delta_known)) {
        keep_closing_balance(steps, steps.end(), is_newest_first);
        return;
    }
    if (balance_count == 0 ||
        ((start || balance_count > 1) && is_in_booking_order(steps, start, is_newest_first))) {
        return;
    }
    if (balance_count == steps.size()) {
        std::vector<BalanceTransition> transitions;
        transitions.reserve(steps.size());
        for (const BalanceStep& step : steps) {
            transitions.push_back(
                make_transition(step.balance.value_or(Decimal{}), step.delta, is_newest_first));
        }
        const auto move_step = [&](std::size_t index) { return std::move(steps[index]); };
        steps = find_booking_order(transitions, start) | std::views::transform(move_step) |
                std::ranges::to<std::vector>();
        return;
    }
    if (!std::ranges::all_of(steps, &BalanceStep::is_balance_known) ||
        (!start && balance_count > 1)) {
        keep_closing_balance(steps, steps.end(), is_newest_first); // any row may be the last
        return;
    }
    Decimal closing = start.value_or(Decimal{});
    for (const BalanceStep& step : steps) {
        closing += is_newest_first ? Decimal{} : step.delta;
    }
    const auto found = balance_count == 1 ? std::ranges::find_if(steps, has_balance)
                                          : std::ranges::find(steps, std::optional(closing),
                                                              &BalanceStep::balance);
    if (found != steps.end()) {
        keep_closing_balance(steps, found, is_newest_first);
    }
}

std::optional<Decimal> find_start_balance(BalanceSteps steps, bool is_newest_first) {
    reorder_balance_steps(steps, std::nullopt, is_newest_first);
    return steps.front().balance.transform([&](const Decimal& balance) {
        return make_transition(balance, steps.front().delta, is_newest_first).from;
    });
}

} // namespace rowcall

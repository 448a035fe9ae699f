#include "rules/expression.hpp"

#include <algorithm>

namespace rowcall {

template <class Load>
void Expression::run_steps(std::vector<Decimal>& stack, Load load) const {
    constexpr Decimal day{seconds_per_day};
    stack.resize(steps_.size());
    Decimal* top = stack.data(); // one past the last value
    for (const Step& step : steps_) {
        switch (step.operation) {
        case Operation::constant: *top++ = step.constant; break;
        case Operation::number:
        case Operation::date:
        case Operation::aggregate: *top++ = load(step); break;
        case Operation::add:
            --top;
            top[-1] += *top;
            break;
        case Operation::subtract:
            --top;
            top[-1] += -*top;
            break;
        case Operation::multiply:
            --top;
            top[-1] = top[-1] * *top;
            break;
        case Operation::min:
            --top;
            top[-1] = get_minimum(top[-1], *top);
            break;
        case Operation::max:
            --top;
            top[-1] = std::max(top[-1], *top);
            break;
        case Operation::negate: top[-1] = -top[-1]; break;
        case Operation::abs: top[-1] = top[-1].abs(); break;
        case Operation::days_on_top: top[-1] = top[-1] * day; break;
        case Operation::days_below: top[-2] = top[-2] * day; break;
        }
    }
}

Decimal get_minimum(const Decimal& a, const Decimal& b) {
    return a.overflowed() || b.overflowed() ? Decimal::overflow() : std::min(a, b);
}

bool Expression::has_blank_date(RowView row) const {
    return std::ranges::any_of(date_columns_,
                               [&](ColumnIndex column) { return row.is_blank(column); });
}

Decimal Expression::evaluate(RowView row, std::vector<Decimal>& stack) const {
    run_steps(stack, [&](const Step& step) {
        if (step.operation == Operation::number) {
            return row.number(step.index);
        }
        return Decimal{Int128{to_sys_days(row.day(step.index)).time_since_epoch().count()} *
                       seconds_per_day};
    });
    return stack.front();
}

void Comparison::evaluate(std::span<const Decimal> aggregate_values,
                          std::vector<Decimal>& stack) const {
    sides_.run_steps(stack,
                     [&](const Expression::Step& step) { return aggregate_values[step.index]; });
}

bool Comparison::holds(const Decimal& left, const Decimal& right, const Decimal& tolerance) const {
    const Decimal difference = left - right;
    if (difference.overflowed()) {
        return false;
    }
    if (difference.units == 0 || (tolerance.units != 0 && difference.abs() <= tolerance)) {
        return if_equal_;
    }
    return difference.units < 0 ? if_less_ : if_greater_;
}

} // namespace rowcall

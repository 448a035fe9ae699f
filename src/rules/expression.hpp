#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// Exact arithmetic on the cells of a row, such as `[paid in] - [paid out]` or `[date] + 30`.
///
/// Dates count in seconds since 1970, so that they mix with datetimes. A plain number beside one is
/// a number of days. A blank number counts as 0.
class Expression {
public:
    enum class Unit : std::uint8_t { number, date_time, span };

    /// Fails at `text`, with the position of the mistake.
    Expression(const ConfigNode& text, const Schema& schema);

    /// Each column that it names, once.
    const std::vector<ColumnIndex>& columns() const { return columns_; }
    Unit unit() const { return unit_; }

    /// Whether a date that it names is blank in `row`, so that it has no value.
    bool has_blank_date(RowView row) const;
    /// Requires `row.are_known(columns())` and no blank date. `stack` is only for reuse.
    Decimal evaluate(RowView row, std::vector<Decimal>& stack) const;

private:
    friend class Comparison;
    friend class ExpressionParser;

    enum class Operation : std::uint8_t {
        constant,
        number,
        date,
        aggregate,
        add,
        subtract,
        multiply,
        min,
        max,
        negate,
        abs,
        days_on_top,
        days_below
    };
    struct Step {
        Operation operation;
        std::size_t index = 0; ///< of a column or an aggregate
        Decimal constant;
    };

    Expression() = default;
    /// Runs the steps on `stack`. `load(step)` returns the value of a column or an aggregate.
    template <class Load>
    void run_steps(std::vector<Decimal>& stack, Load load) const;

    std::vector<Step> steps_; ///< in postfix order
    std::vector<ColumnIndex> columns_;
    std::vector<ColumnIndex> date_columns_;
    Unit unit_ = Unit::number;
};

/// Like std::min, but an overflow is not lost.
Decimal get_minimum(const Decimal& a, const Decimal& b);

/// One value that a comparison reads from all rows of a group.
struct Aggregate {
    /// `first` is the first value that is not blank, which is what a plain column means.
    enum class Kind : std::uint8_t { first, sum, min, max };

    Kind kind;
    Expression argument;
    std::string text; ///< "sum([line])", or a column's name
};

/// A comparison such as `[qty] * [price] = [amount]`, `[due] >= [date] + 30` or, for a group of
/// rows, `sum([line]) = [due]`.
class Comparison {
public:
    using Unit = Expression::Unit;

    /// Fails at `text`, with the position of the mistake. It is about groups of rows if
    /// `is_grouped`, or if it has an aggregate function.
    Comparison(const ConfigNode& text, const Schema& schema, bool is_grouped = false);

    /// Each column that it names outside of aggregate functions, once.
    const std::vector<ColumnIndex>& columns() const { return sides_.columns(); }
    /// Empty if it is about single rows.
    const std::vector<Aggregate>& aggregates() const { return aggregates_; }
    Unit unit() const { return sides_.unit(); }
    bool has_blank_date(RowView row) const { return sides_.has_blank_date(row); }

    /// Leaves the two sides for `row` at the front of `stack`.
    void evaluate(RowView row, std::vector<Decimal>& stack) const { sides_.evaluate(row, stack); }
    /// The same for a group, given the value of each of `aggregates()`.
    void evaluate(std::span<const Decimal> aggregate_values, std::vector<Decimal>& stack) const;
    /// Whether it holds, if differences up to `tolerance` count as none. An overflow never holds.
    bool holds(const Decimal& left, const Decimal& right, const Decimal& tolerance) const;

private:
    friend class ExpressionParser;

    Expression sides_; ///< the left side's steps, then the right side's
    std::vector<Aggregate> aggregates_;
    bool if_less_ = false;
    bool if_equal_ = false;
    bool if_greater_ = false;
};

} // namespace rowcall

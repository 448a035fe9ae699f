#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "rules/expression.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {

/// comparison = sum relation sum;  sum = product {+|- product};  product = factor {* factor};
/// factor = number | [column] | (sum) | -factor | function(sum {, sum})
class ExpressionParser {
public:
    ExpressionParser(const ConfigNode& node, const Schema& schema, Expression& out)
        : node_(node), schema_(schema), out_(out), rest_(node.text()) {}

    void parse_expression() {
        out_.unit_ = parse_sum();
        require_end();
        collect_columns(out_);
    }

    void parse_comparison(Comparison& comparison, bool is_grouped) {
        aggregates_ = &comparison.aggregates_;
        const Unit left = parse_sum();
        if (consume("<>")) {
            comparison.if_less_ = comparison.if_greater_ = true;
        } else {
            comparison.if_less_ = consume("<");
            comparison.if_greater_ = !comparison.if_less_ && consume(">");
            comparison.if_equal_ = consume("=");
        }
        if (!comparison.if_less_ && !comparison.if_equal_ && !comparison.if_greater_) {
            fail("one of + - * = <> < <= > >= should come here");
        }
        out_.unit_ = align_compared_units(left, parse_sum());
        require_end();
        collect_columns(out_);
        if (out_.columns_.empty() && std::ranges::all_of(*aggregates_, [](const Aggregate& item) {
                return item.argument.columns_.empty() && item.kind != Aggregate::Kind::sum;
            })) {
            fail("it names no column, so it would check nothing; write a column as [amount]");
        }
        if (is_grouped || !aggregates_->empty()) {
            replace_columns_with_aggregates();
        }
    }

private:
    using Unit = Expression::Unit;
    using Operation = Expression::Operation;
    using Step = Expression::Step;

    static constexpr int max_depth = 100;

    [[noreturn]] void fail(std::string_view problem) const {
        const std::string_view read =
            std::string_view(node_.value).substr(0, node_.value.size() - rest_.size());
        node_.fail(fmt::format("in the formula {}, at position {}: {}", quote_text(node_.value),
                               count_characters(read) + 1, problem));
    }

    bool consume(std::string_view word) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        return consume_prefix(rest_, word);
    }

    void require(std::string_view word) {
        if (!consume(word)) {
            fail(fmt::format("a {} should come here", word));
        }
    }

    void require_end() {
        if (consume("") && !rest_.empty()) {
            fail("the formula should end here");
        }
    }

    void emit(Operation operation) { out_.steps_.push_back({operation}); }

    static bool reads_column(const Step& step) {
        return step.operation == Operation::number || step.operation == Operation::date;
    }

    void collect_columns(Expression& expression) const {
        for (const Step& step : expression.steps_) {
            if (reads_column(step) && !std::ranges::contains(expression.columns_, step.index)) {
                expression.columns_.push_back(step.index);
                if (is_date(schema_.columns[step.index].type())) {
                    expression.date_columns_.push_back(step.index);
                }
            }
        }
    }

    /// Returns the step that loads the aggregate of the expression that `steps` compute.
    Step add_aggregate(Aggregate::Kind kind, std::vector<Step> steps, Unit unit,
                       std::string_view text) {
        const auto is_same = [&](const Aggregate& other) {
            return other.kind == kind && other.text == text;
        };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(*aggregates_, is_same) -
                                                    aggregates_->begin());
        if (index == aggregates_->size()) {
            Expression argument;
            argument.steps_ = std::move(steps);
            argument.unit_ = unit;
            collect_columns(argument);
            aggregates_->push_back({kind, std::move(argument), std::string(text)});
        }
        return {Operation::aggregate, index};
    }

    void replace_columns_with_aggregates() {
        for (Step& step : out_.steps_) {
            if (reads_column(step)) {
                const Column& column = schema_.columns[step.index];
                step = add_aggregate(Aggregate::Kind::first, {step},
                                     is_date(column.type()) ? Unit::date_time : Unit::number,
                                     column.name);
            }
        }
    }

    /// Converts a plain number beside a date or a span from days to seconds.
    Unit align_units(Unit left, Unit right) {
        if ((left == Unit::number) != (right == Unit::number)) {
            emit(left == Unit::number ? Operation::days_below : Operation::days_on_top);
        }
        if (left == Unit::date_time || right == Unit::date_time) {
            return Unit::date_time;
        }
        return std::max(left, right);
    }

    Unit align_compared_units(Unit left, Unit right) {
        if ((left == Unit::date_time) != (right == Unit::date_time)) {
            fail("a date can only be compared with a date");
        }
        return align_units(left, right);
    }

    Unit parse_sum() {
        Unit unit = parse_product();
        for (bool plus = consume("+"); plus || consume("-"); plus = consume("+")) {
            const Unit right = parse_product();
            if (right == Unit::date_time && plus == (unit == Unit::date_time)) {
                fail(plus ? "two dates cannot be added"
                          : "a date can only be subtracted from a date");
            }
            const Unit aligned = align_units(unit, right);
            unit = unit == Unit::date_time && right == Unit::date_time ? Unit::span : aligned;
            emit(plus ? Operation::add : Operation::subtract);
        }
        return unit;
    }

    Unit parse_product() {
        const Unit unit = parse_factor();
        while (consume("*")) {
            if (parse_factor() != Unit::number || unit != Unit::number) {
                fail("dates cannot be multiplied");
            }
            emit(Operation::multiply);
        }
        return unit;
    }

    Unit parse_factor() {
        if (++depth_ > max_depth) {
            fail("it is nested too deeply");
        }
        Unit unit = Unit::number;
        if (consume("(")) {
            unit = parse_sum();
            require(")");
        } else if (consume("-")) {
            unit = parse_factor();
            if (unit == Unit::date_time) {
                fail("a date cannot be negative");
            }
            emit(Operation::negate);
        } else if (consume("[")) {
            unit = parse_column();
        } else {
            constexpr std::string_view functions[] = {"abs", "min", "max", "sum"};
            const auto* function = std::ranges::find_if(functions, [&](std::string_view name) {
                return equal_ignoring_ascii_case(rest_.substr(0, name.size()), name);
            });
            unit = function != std::end(functions) ? parse_call(*function) : parse_constant();
        }
        --depth_;
        return unit;
    }

    Unit parse_call(std::string_view function) {
        const std::string_view call_start = rest_;
        const std::size_t first_step = out_.steps_.size();
        rest_.remove_prefix(function.size());
        require("(");
        Unit unit = parse_sum();
        const bool is_extremum = function == "min" || function == "max";
        if (!is_extremum && unit == Unit::date_time) {
            fail(fmt::format("{} takes a number, not a date", function));
        }
        bool is_aggregate = function != "abs";
        while (is_extremum && consume(",")) {
            is_aggregate = false;
            unit = align_compared_units(unit, parse_sum());
            emit(function == "min" ? Operation::min : Operation::max);
        }
        require(")");
        if (is_aggregate) {
            const Aggregate::Kind extremum =
                function == "min" ? Aggregate::Kind::min : Aggregate::Kind::max;
            extract_aggregate(is_extremum ? extremum : Aggregate::Kind::sum, first_step, unit,
                              call_start.substr(0, call_start.size() - rest_.size()));
        } else if (!is_extremum) {
            emit(Operation::abs);
        }
        return unit;
    }

    /// Moves the steps from `first_step` on into an aggregate.
    void extract_aggregate(Aggregate::Kind kind, std::size_t first_step, Unit unit,
                           std::string_view text) {
        std::vector<Step> steps(out_.steps_.begin() + static_cast<std::ptrdiff_t>(first_step),
                                out_.steps_.end());
        if (aggregates_ == nullptr) {
            fail(fmt::format("{} is about a group of rows, which only a formula rule has", text));
        }
        if (std::ranges::contains(steps, Operation::aggregate, &Step::operation)) {
            fail("a function of a group's rows cannot contain another");
        }
        out_.steps_.resize(first_step);
        out_.steps_.push_back(add_aggregate(kind, std::move(steps), unit, text));
    }

    Unit parse_column() {
        std::size_t end = 0; // a name may have brackets of its own: [Amount [EUR]]
        for (int open = 1; end < rest_.size() && (open += (rest_[end] == '[' ? 1 : 0) -
                                                          (rest_[end] == ']' ? 1 : 0)) > 0;) {
            ++end;
        }
        if (end == rest_.size()) {
            fail("this column's name has no closing ]");
        }
        const ColumnIndex index = schema_.get_column_index(rest_.substr(0, end), node_);
        const Type type = schema_.columns[index].type();
        if (!is_number(type) && !is_date(type)) {
            fail(fmt::format("a formula takes numbers and dates, and this column is {}",
                             get_name(type)));
        }
        rest_.remove_prefix(end + 1);
        out_.steps_.push_back({type == Type::date ? Operation::date : Operation::number, index});
        return is_date(type) ? Unit::date_time : Unit::number;
    }

    Unit parse_constant() {
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789."));
        const auto number = parse_plain_number(digits);
        if (!number) {
            fail("a number, a [column], a ( or one of abs, min, max and sum should come here");
        }
        rest_.remove_prefix(digits.size());
        out_.steps_.push_back({.operation = Operation::constant, .constant = *number});
        return Unit::number;
    }

    const ConfigNode& node_;
    const Schema& schema_;
    Expression& out_;
    std::vector<Aggregate>* aggregates_ = nullptr; ///< null where none is allowed
    std::string_view rest_;
    int depth_ = 0;
};

Expression::Expression(const ConfigNode& text, const Schema& schema) {
    ExpressionParser(text, schema, *this).parse_expression();
}

Comparison::Comparison(const ConfigNode& text, const Schema& schema, bool is_grouped) {
    ExpressionParser(text, schema, sides_).parse_comparison(*this, is_grouped);
}

} // namespace rowcall

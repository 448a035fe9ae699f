#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rowcall/finding.hpp"
#include "types/column.hpp"

namespace rowcall {

class BatchConsumer;
struct RuleContext;

/// A rule's `when`: the values of a column that select the rows to which the rule applies.
struct RuleCondition {
    struct Marker {
        std::string key;
        std::string text;     ///< as the schema has it
        std::string location; ///< in the schema
    };

    ColumnIndex column = 0;
    std::vector<Marker> markers;
    bool is_negated = false;  ///< selects the rows that have none of `markers`
    bool tests_blank = false; ///< in place of `markers`: the cell is blank, or its column absent
    std::string label;        ///< " when type is sale"
};

/// The columns that a rule reads from the baseline file.
struct BaselineSpec {
    std::vector<ColumnIndex> key_columns;
    ColumnIndex value_column = 0;
};

/// What a rule implies about the order of a file's rows. A later enumerator is stronger evidence.
enum class RowOrder : std::uint8_t { unknown, likely_newest_first, oldest_first, newest_first };

using RuleFactory = std::function<std::unique_ptr<BatchConsumer>(const RuleContext&)>;

/// A parsed `[[rule]]`. The options of its kind are bound into `make_rule`; the other members are
/// what the engine and other stages need to know about any rule.
struct RuleSpec {
    std::string kind;
    std::string location; ///< "books.toml, line 4"
    std::string label;    ///< the rule's name in reports, without `per` and `when`
    Severity severity = Severity::error;
    std::optional<RuleCondition> when;
    std::vector<ColumnIndex> group_columns; ///< `per`, or a tally's `by`
    /// The currency of the rule's amounts, if they have one. It is part of each group's key.
    std::optional<ColumnIndex> currency_column;
    bool has_adjacent_groups = false; ///< a group ends where its key changes

    /// The last row is not data if it has a cell with this label.
    std::optional<std::string> total_row_label;
    /// Patterns of the lines outside the table that the rule reads.
    std::vector<Pattern> declared_lines;
    /// The column that holds a running balance, and so no transaction amount.
    std::optional<ColumnIndex> balance_column;
    std::optional<BaselineSpec> baseline;
    RowOrder row_order = RowOrder::unknown;

    /// Creates the rule's state for one file.
    RuleFactory make_rule;
};

} // namespace rowcall

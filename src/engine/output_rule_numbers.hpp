#pragma once

#include <optional>

#include "types/column.hpp"

// The findings of an `[output]` destination share a FindingStore with those of the source. Their
// `PendingFinding::rule` lies above the number of any source rule, and says what they are about.

namespace rowcall {

/// The destination file as a whole, or one of its lines.
constexpr int output_file_rule_number = 1 << 24;
/// The destination's own rules are numbered from here.
constexpr int first_output_rule_number =
    output_file_rule_number + 1 + static_cast<int>(max_columns);

constexpr int get_output_column_rule_number(ColumnIndex column) {
    return output_file_rule_number + 1 + static_cast<int>(column);
}

/// The inverse of `get_output_column_rule_number`.
constexpr std::optional<ColumnIndex> find_output_column(int rule_number) {
    if (rule_number <= output_file_rule_number || rule_number >= first_output_rule_number) {
        return std::nullopt;
    }
    return static_cast<ColumnIndex>(rule_number - output_file_rule_number - 1);
}

} // namespace rowcall

#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "config/config_node.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// The types that a rule accepts for one of its columns.
enum class ColumnKind : std::uint8_t { any, number, integer_or_text };

/// Reads the keys of one `[[rule]]`. Every mistake is an Error that gives its location.
struct RuleParser {
    const Schema& schema;
    const ConfigNode& node;

    /// Reads the keys that all rules share, and rejects any other key that is not in `own_keys`.
    /// It also reads `per` if that is among them.
    RuleSpec parse_common_keys(std::initializer_list<std::string_view> own_keys) const;

    /// Fails if `per` names one of `columns`, whose values the rule compares within each group.
    void reject_grouping_by(std::span<const ColumnIndex> columns) const;

    /// Adds the currency column of each of `amounts` to the group columns of `spec`.
    void group_by_currency(std::span<const ColumnIndex> amounts, RuleSpec& spec) const;

    ColumnIndex get_column(std::string_view key, ColumnKind kind = ColumnKind::any) const;
    /// One column or a non-empty list.
    std::vector<ColumnIndex> get_columns(std::string_view key,
                                         ColumnKind kind = ColumnKind::any) const;
    /// One column or a list; empty if `key` is absent.
    std::vector<ColumnIndex> get_optional_columns(std::string_view key,
                                                  ColumnKind kind = ColumnKind::any) const;
};

} // namespace rowcall

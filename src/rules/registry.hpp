#pragma once

#include <array>
#include <string_view>

#include "rules/rule.hpp"
#include "rules/rule_parser.hpp"

namespace rowcall {

/// The signature of the function that each rule's file defines.
using ParseRule = RuleSpec(const RuleParser& parser);

ParseRule parse_total_rule, parse_stated_rule, parse_balance_rule, parse_running_balance_rule,
    parse_variance_rule, parse_unique_rule, parse_one_of_rule, parse_required_rule,
    parse_formula_rule, parse_sorted_rule, parse_sequence_rule, parse_constant_rule,
    parse_together_rule, parse_tally_rule;

struct RuleKind {
    std::string_view name; ///< the value of `kind` in a schema
    ParseRule* parse;
};

inline constexpr auto rule_kinds = std::to_array<RuleKind>({
    {"total", parse_total_rule},
    {"stated", parse_stated_rule},
    {"balance", parse_balance_rule},
    {"running-balance", parse_running_balance_rule},
    {"variance", parse_variance_rule},
    {"unique", parse_unique_rule},
    {"one-of", parse_one_of_rule},
    {"required", parse_required_rule},
    {"formula", parse_formula_rule},
    {"sorted", parse_sorted_rule},
    {"sequence", parse_sequence_rule},
    {"constant", parse_constant_rule},
    {"together", parse_together_rule},
    {"tally", parse_tally_rule},
});

/// Parses a `[[rule]]` of any kind. `schema` must have all its columns.
RuleSpec parse_rule(const Schema& schema, const ConfigNode& node);

} // namespace rowcall

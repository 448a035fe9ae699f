#include "rules/registry.hpp"

#include <ranges>
#include <vector>

namespace rowcall {

RuleSpec parse_rule(const Schema& schema, const ConfigNode& node) {
    const auto names =
        rule_kinds | std::views::transform(&RuleKind::name) | std::ranges::to<std::vector>();
    return rule_kinds[node.get_required("kind").as_choice(names)].parse({schema, node});
}

} // namespace rowcall

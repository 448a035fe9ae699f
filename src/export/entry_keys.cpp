#include "export/entry_keys.hpp"

#include <algorithm>

#include "rules/rule.hpp"

namespace rowcall {

EntryKeys::EntryKeys(const Schema& schema) {
    for (std::size_t index = 0; index < schema.rules.size(); ++index) {
        const RuleSpec& rule = schema.rules[index];
        std::vector<ColumnIndex> per_columns = rule.group_columns;
        std::erase(per_columns, rule.currency_column);
        if (rule.kind == "balance" && (rule.has_adjacent_groups || !per_columns.empty())) {
            groupings_.push_back({static_cast<int>(index), rule, std::move(per_columns)});
        }
    }
}

void EntryKeys::compute_keys(RowView row, std::vector<std::string_view>& keys) {
    keys.clear();
    for (Grouping& grouping : groupings_) {
        const RuleSpec& rule = grouping.rule;
        ByteBuffer& key = grouping.key;
        if (rule.when && test_condition(*rule.when, row, key) != true) {
            ++grouping.run_number;
            keys.emplace_back();
            continue;
        }
        key.clear();
        row.append_key(key, grouping.per_columns);
        if (rule.has_adjacent_groups) {
            grouping.run_number += key.view() != grouping.previous_key ? 1 : 0;
            grouping.previous_key = key.view();
            key.append_raw(grouping.run_number);
        }
        if (rule.currency_column) {
            row.append_key(key, *rule.currency_column);
        }
        keys.push_back(key.view());
    }
}

std::optional<std::size_t> EntryKeys::find_key_index(int rule_index) const {
    const auto found = std::ranges::find(groupings_, rule_index, &Grouping::rule_index);
    return found == groupings_.end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - groupings_.begin()));
}

} // namespace rowcall

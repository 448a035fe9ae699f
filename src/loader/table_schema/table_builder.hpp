#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "config/config_node.hpp"

namespace rowcall {

/// Fails at `node` because `feature` of the Table Schema standard is not supported.
[[noreturn]] inline void reject_feature(const ConfigNode& node, std::string_view feature) {
    node.fail(fmt::format("rowcall cannot enforce {}, and does not ignore it", feature));
}

/// Builds one table of a rowcall schema. Each value keeps the location of its origin.
struct TableBuilder {
    TableBuilder(std::string key, const ConfigNode& origin)
        : table{.key = std::move(key), .location = origin.location} {}

    /// Does nothing if `value` is null.
    void copy(const std::string& key, const ConfigNode* value) {
        if (value != nullptr) {
            table.items.emplace_back(*value).key = key;
        }
    }
    ConfigNode& set_text(std::string key, std::string text) {
        return table.items.emplace_back(
            make_node(ConfigNode::Kind::text, std::move(key), std::move(text)));
    }
    ConfigNode& set_bool(std::string key, bool value = true) {
        return table.items.emplace_back(
            make_node(ConfigNode::Kind::flag, std::move(key), value ? "true" : "false"));
    }
    ConfigNode& set_list(const std::string& key, const std::vector<std::string>& texts) {
        ConfigNode& list = table.items.emplace_back(make_node(ConfigNode::Kind::list, key, {}));
        for (const std::string& text : texts) {
            list.items.push_back(make_node(ConfigNode::Kind::text, key, text));
        }
        return list;
    }
    ConfigNode make_node(ConfigNode::Kind kind, std::string key, std::string value) const {
        return {kind, std::move(key), std::move(value), {}, table.location};
    }

    ConfigNode table;
};

} // namespace rowcall

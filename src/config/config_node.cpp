#include "config/config_node.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/number.hpp"

namespace rowcall {

bool ConfigNode::has_attribute(std::string_view name) const {
    return std::ranges::contains(attributes, name);
}

void ConfigNode::fail(std::string_view problem) const {
    throw Error(fmt::format("{}: {}", location, problem));
}

void ConfigNode::reject_unknown_keys(std::span<const std::string_view> keys,
                                     std::string_view owner) const {
    if (kind != Kind::table) {
        fail(fmt::format("{} must be a table of keys", key));
    }
    for (const ConfigNode& item : items) {
        if (!std::ranges::contains(keys, item.key)) {
            const std::vector<std::string> names(keys.begin(), keys.end());
            item.fail(fmt::format("{} takes no key {}.{}", owner, quote_text(item.key),
                                  format_suggestion(item.key, names)));
        }
    }
}

const ConfigNode* ConfigNode::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &ConfigNode::key);
    return kind != Kind::table || found == items.end() ? nullptr : &*found;
}

const ConfigNode& ConfigNode::get_required(std::string_view name) const {
    const ConfigNode* found = find(name);
    if (found == nullptr) {
        fail(fmt::format("this {} needs the key {}", key, name));
    }
    return *found;
}

bool ConfigNode::get_bool_or(std::string_view name, bool otherwise) const {
    const ConfigNode* found = find(name);
    return found != nullptr ? found->as_bool() : otherwise;
}

const std::string& ConfigNode::text() const {
    if (kind != Kind::text) {
        fail(fmt::format("{} must be text in quotation marks", key));
    }
    return value;
}

const std::string& ConfigNode::scalar() const {
    if (kind == Kind::list || kind == Kind::table) {
        fail(fmt::format("{} must be a single value", key));
    }
    return value;
}

bool ConfigNode::as_bool() const {
    if (kind != Kind::flag) {
        fail(fmt::format("{} must be true or false, without quotation marks", key));
    }
    return value == "true";
}

int ConfigNode::as_integer(int min_count, int max_count) const {
    const auto number = kind == Kind::number ? parse_plain_number(value) : std::nullopt;
    if (!number || number->scale != 0 || number->units < min_count || number->units > max_count) {
        fail(fmt::format("{} must be a whole number from {} to {}", key, min_count, max_count));
    }
    return static_cast<int>(number->units);
}

Decimal ConfigNode::amount() const {
    const auto number = parse_plain_number(scalar());
    if (!number) {
        fail(fmt::format("{} must be a number such as 1234.50, not {}", key, quote_text(value)));
    }
    return *number;
}

Pattern ConfigNode::pattern() const {
    try {
        return attributes.empty() ? Pattern(text()) : Pattern(text(), attributes);
    } catch (const std::invalid_argument& error) {
        fail(fmt::format("{} is not a regular expression: {}", key, error.what()));
    }
}

std::span<const ConfigNode> ConfigNode::as_list() const {
    return kind == Kind::list ? std::span(items) : std::span(this, 1);
}

std::span<const ConfigNode> ConfigNode::as_nonempty_list() const {
    if (as_list().empty()) {
        fail(fmt::format("{} must not be an empty list", key));
    }
    return as_list();
}

std::vector<std::string> ConfigNode::texts() const {
    std::vector<std::string> all;
    for (const ConfigNode& item : as_list()) {
        all.push_back(item.text());
    }
    return all;
}

std::size_t ConfigNode::as_choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) {
        const std::vector<std::string> all(names.begin(), names.end());
        fail(fmt::format("{} cannot be {}.{}", key, quote_text(value),
                         format_suggestion(value, all)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace rowcall

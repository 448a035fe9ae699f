#include "infer/settings.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

ConfigNode make_setting(ConfigNode::Kind kind, std::string_view key, std::string_view value,
                        Settings items = {}) {
    return {.kind = kind,
            .key = std::string(key),
            .value = std::string(value),
            .items = std::move(items),
            .location = "the draft"};
}

/// A literal string keeps the backslashes and quotation marks of a pattern readable.
std::string format_setting_text(const std::string& text) {
    const bool is_literal = text.find_first_of("\\\"") != std::string::npos &&
                            text.find_first_of("'\r\n") == std::string::npos &&
                            std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }) &&
                            is_valid_utf8(text) && !has_control_character(text);
    return is_literal ? "'" + text + "'" : format_toml_string(text);
}

} // namespace

ConfigNode make_text_setting(std::string_view key, std::string_view text) {
    return make_setting(ConfigNode::Kind::text, key, text);
}

ConfigNode make_flag_setting(std::string_view key, bool value) {
    return make_setting(ConfigNode::Kind::flag, key, value ? "true" : "false");
}

ConfigNode make_integer_setting(std::string_view key, std::int64_t value) {
    return make_setting(ConfigNode::Kind::number, key, std::to_string(value));
}

ConfigNode make_list_setting(std::string_view key, std::span<const std::string> texts) {
    ConfigNode list = make_setting(ConfigNode::Kind::list, key, "");
    for (const std::string& text : texts) {
        list.items.push_back(make_text_setting(key, text));
    }
    return list;
}

ConfigNode make_text_or_list_setting(std::string_view key, std::span<const std::string> texts) {
    return texts.size() == 1 ? make_text_setting(key, texts.front())
                             : make_list_setting(key, texts);
}

ConfigNode make_table_setting(std::string_view key, Settings settings) {
    return make_setting(ConfigNode::Kind::table, key, "", std::move(settings));
}

const ConfigNode* find_setting(const Settings& settings, std::string_view key) {
    const auto found = std::ranges::find(settings, key, &ConfigNode::key);
    return found == settings.end() ? nullptr : &*found;
}

void put_setting(Settings& settings, ConfigNode setting) {
    const auto found = std::ranges::find(settings, setting.key, &ConfigNode::key);
    (found == settings.end() ? settings.emplace_back() : *found) = std::move(setting);
}

std::string format_setting_value(const ConfigNode& setting) {
    const bool is_table = setting.kind == ConfigNode::Kind::table;
    std::vector<std::string> items;
    items.reserve(setting.items.size());
    for (const ConfigNode& item : setting.items) {
        items.push_back((is_table ? item.key + " = " : "") + format_setting_value(item));
    }
    switch (setting.kind) {
    case ConfigNode::Kind::text: return format_setting_text(setting.value);
    case ConfigNode::Kind::list: return fmt::format("[{}]", fmt::join(items, ", "));
    case ConfigNode::Kind::table: return fmt::format("{{ {} }}", fmt::join(items, ", "));
    default: return setting.value;
    }
}

} // namespace rowcall

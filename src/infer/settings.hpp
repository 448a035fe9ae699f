#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/config_node.hpp"

namespace rowcall {

/// The keys of one table of a schema.
using Settings = std::vector<ConfigNode>;

ConfigNode make_text_setting(std::string_view key, std::string_view text);
ConfigNode make_flag_setting(std::string_view key, bool value = true);
ConfigNode make_integer_setting(std::string_view key, std::int64_t value);
ConfigNode make_list_setting(std::string_view key, std::span<const std::string> texts);
/// A text if `texts` has one element, and otherwise a list.
ConfigNode make_text_or_list_setting(std::string_view key, std::span<const std::string> texts);
ConfigNode make_table_setting(std::string_view key, Settings settings);

/// The setting named `key`, or nullptr.
const ConfigNode* find_setting(const Settings& settings, std::string_view key);
/// Adds `setting`, replacing any with its key.
void put_setting(Settings& settings, ConfigNode setting);

/// The value of `setting` in TOML syntax.
std::string format_setting_value(const ConfigNode& setting);

} // namespace rowcall

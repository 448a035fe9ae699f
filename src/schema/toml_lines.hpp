#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "value/number.hpp"

// Lines of schema, for hints and drafts.

namespace rowcall {

/// `key = ["a"]`
std::string format_toml_list(std::string_view key, std::span<const std::string> texts);
/// `key = "a"` for one text, and a list for several.
std::string format_toml_line(std::string_view key, std::span<const std::string> texts);
/// The keys that turn the format `base` into `format`.
std::vector<std::string> format_number_keys(const NumberFormat& format, const NumberFormat& base);

} // namespace rowcall

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowcall {

/// The month, 1 to 12, that `word` names or abbreviates in a supported European language.
std::optional<int> find_month(std::string_view word);

/// Twelve names for the `months` key: `spellings` by month number, completed from the language that
/// agrees with most of them. Empty if all of `spellings` are English.
std::vector<std::string> complete_month_names(const std::map<int, std::string>& spellings);

} // namespace rowcall

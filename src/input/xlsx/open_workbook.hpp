#pragma once

#include <string_view>

namespace rowcall {

/// The sheet that rowcall adds to a marked copy, and passes over when it checks one.
constexpr std::string_view summary_sheet_name = "rowcall summary";
/// The hidden sheet with a template's drop-down lists.
constexpr std::string_view list_sheet_name = "rowcall lists";

} // namespace rowcall

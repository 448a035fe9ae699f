#pragma once

#include <string>
#include <string_view>

namespace rowcall {

/// Indents each line, and breaks prose at 100 columns. A line that starts with a space is meant to
/// be copied, and stays whole.
std::string wrap_text(std::string_view text, std::string_view indent);

} // namespace rowcall

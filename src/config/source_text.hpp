#pragma once

#include <string>
#include <string_view>

namespace rowcall {

/// Returns the content of the configuration file `name` as UTF-8 without a byte order mark. Throws
/// an Error if `bytes` is neither UTF-8 nor UTF-16 with a mark.
std::string decode_source_text(std::string_view bytes, const std::string& name);

} // namespace rowcall

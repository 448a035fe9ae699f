#pragma once

#include <cstring>
#include <string_view>

namespace rowcall::platform {

/// Equals `text.rfind(byte)`, with the C library's vectorised search where it has one.
inline std::size_t find_last_byte(std::string_view text, char byte) {
#ifdef __GLIBC__
    const auto* match = static_cast<const char*>(
        text.empty() ? nullptr : ::memrchr(text.data(), byte, text.size()));
    return match == nullptr ? std::string_view::npos
                            : static_cast<std::size_t>(match - text.data());
#else
    return text.rfind(byte);
#endif
}

} // namespace rowcall::platform

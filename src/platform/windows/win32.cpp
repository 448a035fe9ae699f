#include "platform/windows/win32.hpp"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/format.h>

namespace rowcall::platform::system {

std::wstring to_utf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                      wide.data(), static_cast<int>(wide.size())));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    std::string narrow(3 * text.size(), '\0');
    narrow.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                        narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                        nullptr));
    return narrow;
}

std::wstring get_full_path(const std::string& path) {
    const std::wstring wide_path = path == "/dev/null" ? L"NUL" : to_utf16(path);
    const std::wstring full_path = read_wide_string([&](wchar_t* buffer, DWORD size) {
        return ::GetFullPathNameW(wide_path.c_str(), size, buffer, nullptr);
    });
    constexpr std::size_t staging_name_size = 32;
    if (full_path.size() + staging_name_size < MAX_PATH || full_path.starts_with(LR"(\\?\)")) {
        return full_path;
    }
    return full_path.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full_path.substr(1)
                                           : LR"(\\?\)" + full_path;
}

int get_standard_stream_number(std::string_view path) {
    static constexpr std::array<std::string_view, 3> paths{"/dev/stdin", "/dev/stdout",
                                                           "/dev/stderr"};
    const auto match = std::ranges::find(paths, path);
    return match == paths.end() ? -1 : static_cast<int>(match - paths.begin());
}

std::wstring make_random_name(std::string_view prefix) {
    std::random_device generator;
    return to_utf16(fmt::format("{}{:08x}{:08x}", prefix, generator(), generator()));
}

} // namespace rowcall::platform::system

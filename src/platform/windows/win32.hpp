#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

namespace rowcall::platform::system {

/// Lets other programs, such as Excel, keep or open the file in any mode.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// A handle has 32 significant bits, and INVALID_HANDLE_VALUE is -1.
inline int to_descriptor(HANDLE handle) {
    return HandleToLong(handle);
}
inline HANDLE to_handle(int descriptor) {
    return LongToHandle(descriptor);
}

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// Returns the absolute form of `path`, in the \\?\ syntax if it would exceed MAX_PATH.
std::wstring get_full_path(const std::string& path);
/// Returns 0, 1 or 2 for /dev/stdin, /dev/stdout and /dev/stderr, and -1 for other paths.
int get_standard_stream_number(std::string_view path);
/// Returns a random file name with the given prefix.
std::wstring make_random_name(std::string_view prefix);

/// Calls a Win32 function that fills a buffer, or returns the size that it needs. Returns an empty
/// string on failure.
template <class Call>
std::wstring read_wide_string(Call call) {
    std::wstring text(call(nullptr, 0), L'\0');
    const DWORD size = call(text.data(), static_cast<DWORD>(text.size()));
    text.resize(size < text.size() ? size : 0);
    return text;
}

} // namespace rowcall::platform::system

#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <ranges>
#include <span>

#include <date/date.h>

#include "platform/file.hpp"
#include "platform/windows/win32.hpp"

// The Universal C Runtime has it, and MinGW's headers do not.
extern "C" int _configure_wide_argv(int mode);

namespace rowcall::platform {
namespace {

/// Turns on UTF-8 and escape sequences in the console, and restores its settings at exit.
class ConsoleSettings {
public:
    ConsoleSettings() : code_page_(::GetConsoleOutputCP()) {
        ::SetConsoleOutputCP(CP_UTF8);
        for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
            const HANDLE handle = ::GetStdHandle(stream);
            if (DWORD mode = 0; ::GetConsoleMode(handle, &mode) != 0) {
                modes_.emplace_back(handle, mode);
                ::SetConsoleMode(
                    handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
        }
    }
    ConsoleSettings(const ConsoleSettings&) = delete;
    ConsoleSettings& operator=(const ConsoleSettings&) = delete;
    ~ConsoleSettings() {
        std::fflush(nullptr);
        for (const auto& [handle, mode] : modes_ | std::views::reverse) {
            ::SetConsoleMode(handle, mode);
        }
        ::SetConsoleOutputCP(code_page_);
    }

private:
    UINT code_page_;
    std::vector<std::pair<HANDLE, DWORD>> modes_;
};

bool is_terminal(DWORD stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

/// Matches `*` and `?`, ignoring case.
bool matches_wildcards(std::wstring_view pattern, std::wstring_view name) {
    std::vector<bool> matches_prefix(name.size() + 1); // by the length of the name's prefix
    matches_prefix[0] = true;
    for (const wchar_t symbol : pattern) {
        std::vector<bool> next(name.size() + 1);
        next[0] = symbol == L'*' && matches_prefix[0];
        for (std::size_t index = 0; index < name.size(); ++index) {
            next[index + 1] =
                symbol == L'*'
                    ? next[index] || matches_prefix[index + 1]
                    : matches_prefix[index] &&
                          (symbol == L'?' ||
                           ::CompareStringOrdinal(&symbol, 1, &name[index], 1, TRUE) == CSTR_EQUAL);
        }
        matches_prefix = std::move(next);
    }
    return matches_prefix.back();
}

/// Windows' own matching also tries short names, under which `*.xls` finds `a.xlsx`.
std::vector<std::string> find_matches(const std::string& path) {
    const std::string directory = path.substr(0, path.find_last_of("/\\:") + 1);
    const std::wstring pattern = system::to_utf16(path.substr(directory.size()));
    std::vector<std::string> matches;
    if (pattern.find_first_of(L"*?") == std::wstring::npos) {
        return matches;
    }
    WIN32_FIND_DATAW entry{};
    const HANDLE search = ::FindFirstFileW(system::get_full_path(directory + '*').c_str(), &entry);
    for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;
         has_entry = ::FindNextFileW(search, &entry) != 0) {
        // Excel keeps a hidden ~$name.xlsx beside each open workbook.
        if ((entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_HIDDEN)) == 0 &&
            matches_wildcards(pattern, entry.cFileName)) {
            matches.push_back(directory + system::to_utf8(entry.cFileName));
        }
    }
    const DWORD code = ::GetLastError();
    ::FindClose(search);
    if (search != INVALID_HANDLE_VALUE &&
        code != ERROR_NO_MORE_FILES) { // a partial list would leave files unchecked
        ::SetLastError(code);
        throw_system_error("list", path);
    }
    std::ranges::sort(matches);
    return matches;
}

} // namespace

void prepare_process() {
    ::_setmode(::_fileno(stdout), _O_BINARY);
    ::_setmode(::_fileno(stderr), _O_BINARY);
    static const ConsoleSettings console_settings;
}

std::vector<std::string> get_arguments(int /*argc*/, const char* const* /*argv*/) {
    // CommandLineToArgvW would load shell32.dll, which takes longer than a small check.
    constexpr int without_wildcard_expansion = 1;
    ::_configure_wide_argv(without_wildcard_expansion);
    return std::span(*::__p___wargv(), static_cast<std::size_t>(*::__p___argc())) |
           std::views::drop(1) | std::views::transform(system::to_utf8) |
           std::ranges::to<std::vector>();
}

std::vector<std::string> expand_wildcards(std::vector<std::string> paths) {
    std::vector<std::string> expanded_paths;
    for (std::string& path : paths) {
        const std::vector<std::string> matches = find_matches(path);
        expanded_paths.append_range(matches);
        if (matches.empty()) {
            expanded_paths.push_back(std::move(path));
        }
    }
    return expanded_paths;
}

unsigned get_cpu_count() {
    DWORD_PTR process_mask = 0;
    DWORD_PTR system_mask = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &process_mask, &system_mask);
    return static_cast<unsigned>(std::max(std::popcount(process_mask), 1));
}

std::chrono::sys_days get_today() {
    SYSTEMTIME local{};
    ::GetLocalTime(&local);
    return date::sys_days(date::year(local.wYear) / local.wMonth / local.wDay);
}

bool is_stdout_terminal() {
    return is_terminal(STD_OUTPUT_HANDLE);
}

bool is_stderr_terminal() {
    return is_terminal(STD_ERROR_HANDLE);
}

} // namespace rowcall::platform

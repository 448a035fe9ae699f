#include <vector>

#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

namespace rowcall::platform::system {
namespace {

/// Returns the full path of the file that `path` names, after following links.
std::wstring resolve_links(const std::string& path) {
    const std::wstring full_path = get_full_path(path);
    const DWORD attributes = ::GetFileAttributesW(full_path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return full_path;
    }
    // OPEN_ALWAYS creates the target of a dangling link.
    const File file(to_descriptor(::CreateFileW(full_path.c_str(), 0, share_all, nullptr,
                                                OPEN_ALWAYS, 0, nullptr)),
                    path);
    const std::wstring target = read_wide_string([&](wchar_t* buffer, DWORD size) {
        return ::GetFinalPathNameByHandleW(to_handle(file.descriptor()), buffer, size, 0);
    });
    if (target.empty()) {
        throw_system_error("write", path);
    }
    return target;
}

File open_output(const std::wstring& path, DWORD disposition, DWORD flags, const std::string& name,
                 SECURITY_ATTRIBUTES* security = nullptr) {
    const HANDLE handle = ::CreateFileW(path.c_str(), GENERIC_WRITE, share_all, security,
                                        disposition, flags, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        throw_system_error("write", name);
    }
    return {to_descriptor(handle), name};
}

std::wstring make_staging_path(const std::wstring& target) {
    return target.substr(0, target.rfind(L'\\') + 1) + make_random_name(".rowcall-");
}

/// Throws if another program has `target` open, which MoveFileEx reports only as "access denied".
void require_unlocked(const std::wstring& target, const std::string& name) {
    const File file(to_descriptor(::CreateFileW(target.c_str(), DELETE, share_all, nullptr,
                                                OPEN_EXISTING, 0, nullptr)),
                    name);
    if (file.descriptor() < 0 && ::GetLastError() == ERROR_SHARING_VIOLATION) {
        throw_system_error("write", name);
    }
}

/// Returns the security descriptor with the access control list of `path`; empty if it has none.
std::vector<char> read_permissions(const std::wstring& path) {
    DWORD size = 0;
    ::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> descriptor(size);
    if (size > 0 && ::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(),
                                       size, &size) == 0) {
        descriptor.clear();
    }
    return descriptor;
}

void replace_file(const File& content, const std::string& name) {
    const std::wstring target = resolve_links(name);
    const std::wstring staging_path = make_staging_path(target);
    std::vector<char> permissions = read_permissions(target);
    SECURITY_ATTRIBUTES security{sizeof security,
                                 permissions.empty() ? nullptr : permissions.data(), FALSE};
    try {
        {
            const File copy =
                open_output(staging_path, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, name, &security);
            content.copy_to(copy);
            if (::FlushFileBuffers(to_handle(copy.descriptor())) == 0) {
                throw_system_error("write", name);
            }
        }
        // A virus scanner or indexer holds a new file open for a moment.
        constexpr int max_attempt_count = 10;
        constexpr DWORD retry_milliseconds = 100;
        for (int attempt = 1;
             ::MoveFileExW(staging_path.c_str(), target.c_str(),
                           MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
             ++attempt) {
            if (attempt == max_attempt_count) {
                const DWORD code = ::GetLastError();
                require_unlocked(target, name);
                ::SetLastError(code);
                throw_system_error("replace", name);
            }
            ::Sleep(retry_milliseconds);
        }
    } catch (...) {
        ::DeleteFileW(staging_path.c_str());
        throw;
    }
}

} // namespace

bool is_same_new_path(const std::string& first, const std::string& second) {
    return ::CompareStringOrdinal(get_full_path(first).c_str(), -1, get_full_path(second).c_str(),
                                  -1, TRUE) == CSTR_EQUAL;
}

void start_writeback(int /*descriptor*/) {}

StagedOutput stage_output(const std::string& path) {
    if (const int number = get_standard_stream_number(path); number >= 0) {
        return {File::create_temporary(),
                [=](const File& file) { file.copy_to({duplicate_standard_stream(number), path}); }};
    }
    const std::wstring target = get_full_path(path);
    if (target.starts_with(LR"(\\.\)")) { // NUL, CON or a named pipe
        return {File::create_temporary(), [=](const File& file) {
                    file.copy_to(open_output(target, OPEN_EXISTING, 0, path));
                }};
    }
    // Both fail now, before a long check, if the commit would.
    require_unlocked(target, path);
    open_output(make_staging_path(target), CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, path);
    return {File::create_temporary(), [=](const File& file) { replace_file(file, path); }};
}

} // namespace rowcall::platform::system

#include <algorithm>
#include <bit>
#include <cerrno>
#include <mutex>
#include <system_error>

#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

namespace rowcall::platform {

std::string get_temporary_directory() {
    const std::wstring directory = system::read_wide_string(
        [](wchar_t* buffer, DWORD size) { return ::GetTempPathW(size, buffer); });
    return system::to_utf8(directory.substr(0, directory.find_last_not_of(L'\\') + 1));
}

bool is_storage_full(int error_number) {
    return error_number == ENOSPC || error_number == EFBIG;
}

namespace system {
namespace {

constexpr std::size_t max_transfer_size = 16 << 20;
constexpr DWORD pipe_poll_milliseconds = 5;

/// A positioned read moves the file offset, so it is restored under this lock.
std::mutex file_offset_mutex;

std::unique_lock<std::mutex> lock_file_offset(int descriptor) {
    return ::GetFileType(to_handle(descriptor)) == FILE_TYPE_DISK
               ? std::unique_lock(file_offset_mutex)
               : std::unique_lock<std::mutex>();
}

DWORD limit_transfer_size(std::size_t size) {
    return static_cast<DWORD>(std::min(size, max_transfer_size));
}

template <class Information>
std::optional<Information> query_file(int descriptor, FILE_INFO_BY_HANDLE_CLASS kind) {
    Information information{};
    return ::GetFileInformationByHandleEx(to_handle(descriptor), kind, &information,
                                          sizeof information) != 0
               ? std::optional(information)
               : std::nullopt;
}

/// The creation time takes the place of the volume's number, which Wine omits for a redirected
/// stream.
std::array<std::uint64_t, 3> get_identity(int descriptor, LARGE_INTEGER creation_time) {
    const auto ticks = static_cast<std::uint64_t>(creation_time.QuadPart);
    if (const auto information = query_file<FILE_ID_INFO>(descriptor, FileIdInfo)) {
        const auto id = std::bit_cast<std::array<std::uint64_t, 2>>(information->FileId);
        return {ticks, id[0], id[1]};
    }
    BY_HANDLE_FILE_INFORMATION information{}; // FAT has only this older index
    ::GetFileInformationByHandle(to_handle(descriptor), &information);
    return {ticks, information.nFileIndexLow, information.nFileIndexHigh};
}

bool seek_to(int descriptor, std::int64_t offset) {
    return ::SetFilePointerEx(to_handle(descriptor), {.QuadPart = offset}, nullptr, FILE_BEGIN) !=
           0;
}

int open_existing(const std::string& path, DWORD access) {
    if (const int number = get_standard_stream_number(path); number >= 0) {
        return duplicate_standard_stream(number);
    }
    // The flag lets a directory open, so that the caller can say what it is.
    return to_descriptor(::CreateFileW(get_full_path(path).c_str(), access, share_all, nullptr,
                                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

NamedFile create_temporary_file(const std::string& directory, DWORD flags) {
    std::string path = directory + '\\' + to_utf8(make_random_name("rowcall-"));
    const HANDLE handle =
        ::CreateFileW(get_full_path(path).c_str(), GENERIC_READ | GENERIC_WRITE, share_all, nullptr,
                      CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | flags, nullptr);
    return {to_descriptor(handle), std::move(path)};
}

} // namespace

std::string describe_last_error() {
    switch (const DWORD code = ::GetLastError()) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return "it is locked by another program, such as Excel. Close it there and try again";
    case ERROR_INVALID_NAME: // as for a wildcard without a match
    case ERROR_PATH_NOT_FOUND:
        return std::make_error_code(std::errc::no_such_file_or_directory).message();
    case ERROR_NO_DATA: return std::make_error_code(std::errc::broken_pipe).message();
    default:
        return std::system_category().default_error_condition(static_cast<int>(code)).message();
    }
}

int open_for_reading(const std::string& path) {
    return open_existing(path, GENERIC_READ);
}

int duplicate_standard_stream(int number) {
    const HANDLE process = ::GetCurrentProcess();
    const HANDLE stream =
        ::GetStdHandle(std::array{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}[number]);
    HANDLE duplicate = nullptr;
    return ::DuplicateHandle(process, stream, process, &duplicate, 0, FALSE,
                             DUPLICATE_SAME_ACCESS) != 0
               ? to_descriptor(duplicate)
               : -1;
}

int create_unnamed_file(const std::string& directory) {
    return create_temporary_file(directory, FILE_FLAG_DELETE_ON_CLOSE).descriptor;
}

// The C runtime cannot open a file that has FILE_FLAG_DELETE_ON_CLOSE.
NamedFile create_named_file(const std::string& directory) {
    return create_temporary_file(directory, 0);
}

void close_file(int descriptor) {
    ::CloseHandle(to_handle(descriptor));
}

std::optional<FileStatus> get_status(int descriptor) {
    if (::GetFileType(to_handle(descriptor)) != FILE_TYPE_DISK) {
        return FileStatus{.kind = FileKind::stream};
    }
    const auto times = query_file<FILE_BASIC_INFO>(descriptor, FileBasicInfo);
    const auto extent = query_file<FILE_STANDARD_INFO>(descriptor, FileStandardInfo);
    if (!times || !extent) {
        return std::nullopt;
    }
    return FileStatus{.kind = extent->Directory != 0 ? FileKind::directory : FileKind::regular,
                      .size = static_cast<std::uint64_t>(extent->EndOfFile.QuadPart),
                      .modification_time = times->LastWriteTime.QuadPart,
                      .identity = get_identity(descriptor, times->CreationTime)};
}

std::optional<FileStatus> get_status(const std::string& path) {
    const File file(open_existing(path, FILE_READ_ATTRIBUTES), path);
    return file.descriptor() < 0 ? std::nullopt : get_status(file.descriptor());
}

std::int64_t read_some(int descriptor, std::span<char> buffer) {
    const HANDLE handle = to_handle(descriptor);
    const auto lock = lock_file_offset(descriptor);
    while (true) {
        DWORD count = 0;
        if (::ReadFile(handle, buffer.data(), limit_transfer_size(buffer.size()), &count,
                       nullptr) != 0) {
            // An empty write to a pipe that is still open is not its end.
            if (count > 0 || lock ||
                ::PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr) == 0) {
                return count;
            }
        } else if (const DWORD code = ::GetLastError();
                   code != ERROR_NO_DATA) { // of a non-blocking pipe
            return code == ERROR_BROKEN_PIPE || code == ERROR_MORE_DATA ? std::int64_t{count} : -1;
        }
        ::Sleep(pipe_poll_milliseconds);
    }
}

std::int64_t read_some_at(int descriptor, std::uint64_t offset, std::span<char> buffer) {
    const std::lock_guard lock(file_offset_mutex);
    const std::int64_t previous_offset = get_offset(descriptor);
    DWORD count = 0;
    const bool has_read = previous_offset >= 0 &&
                          seek_to(descriptor, static_cast<std::int64_t>(offset)) &&
                          ::ReadFile(to_handle(descriptor), buffer.data(),
                                     limit_transfer_size(buffer.size()), &count, nullptr) != 0;
    return has_read && seek_to(descriptor, previous_offset) ? std::int64_t{count} : -1;
}

std::int64_t write_some(int descriptor, std::string_view bytes) {
    const HANDLE handle = to_handle(descriptor);
    const auto lock = lock_file_offset(descriptor);
    DWORD count = 0;
    while (::WriteFile(handle, bytes.data(), limit_transfer_size(bytes.size()), &count, nullptr) !=
           0) {
        if (count > 0 || ::GetFileType(handle) != FILE_TYPE_PIPE) {
            return count;
        }
        ::Sleep(pipe_poll_milliseconds); // a non-blocking pipe is full
    }
    return -1;
}

std::int64_t get_offset(int descriptor) {
    LARGE_INTEGER offset{};
    return ::SetFilePointerEx(to_handle(descriptor), {}, &offset, FILE_CURRENT) != 0
               ? offset.QuadPart
               : -1;
}

bool seek_to_start(int descriptor) {
    const auto lock = lock_file_offset(descriptor);
    return seek_to(descriptor, 0);
}

} // namespace system
} // namespace rowcall::platform

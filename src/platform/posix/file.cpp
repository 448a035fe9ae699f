#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "platform/posix/extensions.hpp"
#include "platform/system.hpp"

namespace rowcall::platform {

std::string get_temporary_directory() {
    const char* directory = std::getenv("TMPDIR");
    return directory != nullptr && *directory != '\0' ? directory : "/tmp";
}

bool is_storage_full(int error_number) {
    return error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG;
}

namespace system {
namespace {

FileStatus convert_status(const struct stat& status) {
    return {.kind = S_ISREG(status.st_mode)   ? FileKind::regular
                    : S_ISDIR(status.st_mode) ? FileKind::directory
                                              : FileKind::stream,
            .size = static_cast<std::uint64_t>(status.st_size),
            .modification_time = status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec,
            .identity = {status.st_dev, status.st_ino}};
}

/// Repeats `call` after a signal, and waits for `event` where `descriptor` would have blocked.
template <class Call>
std::int64_t call_blocking(int descriptor, short event, Call call) {
    while (true) {
        const ssize_t count = call();
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) {
            return count;
        }
        wait_for_event(descriptor, event);
    }
}

} // namespace

std::string describe_last_error() {
    return std::generic_category().message(errno);
}

// Every descriptor that rowcall opens is close-on-exec, which tells it from an inherited one.

int open_for_reading(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        enlarge_pipe(descriptor);
    }
    return descriptor;
}

int duplicate_standard_stream(int number) {
    if (number == STDIN_FILENO) {
        enlarge_pipe(number);
    }
    return ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int create_unnamed_file(const std::string& directory) {
    std::string path = directory + "/rowcall-XXXXXX";
    const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
    if (descriptor >= 0) {
        ::unlink(path.c_str());
    }
    return descriptor;
}

void close_file(int descriptor) {
    ::close(descriptor);
}

std::optional<FileStatus> get_status(int descriptor) {
    struct stat status{};
    return ::fstat(descriptor, &status) == 0 ? std::optional(convert_status(status)) : std::nullopt;
}

std::optional<FileStatus> get_status(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? std::optional(convert_status(status))
                                              : std::nullopt;
}

std::int64_t read_some(int descriptor, std::span<char> buffer) {
    return call_blocking(descriptor, POLLIN,
                         [&] { return ::read(descriptor, buffer.data(), buffer.size()); });
}

std::int64_t read_some_at(int descriptor, std::uint64_t offset, std::span<char> buffer) {
    return call_blocking(descriptor, POLLIN, [&] {
        return ::pread(descriptor, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    });
}

std::int64_t write_some(int descriptor, std::string_view bytes) {
    return call_blocking(descriptor, POLLOUT,
                         [&] { return ::write(descriptor, bytes.data(), bytes.size()); });
}

std::int64_t get_offset(int descriptor) {
    return ::lseek(descriptor, 0, SEEK_CUR);
}

bool seek_to_start(int descriptor) {
    return ::lseek(descriptor, 0, SEEK_SET) == 0;
}

} // namespace system
} // namespace rowcall::platform

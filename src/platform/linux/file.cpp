#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include <fmt/format.h>

#include "platform/posix/extensions.hpp"
#include "platform/system.hpp"

namespace rowcall::platform::system {
namespace {

std::string get_descriptor_path(int descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor);
}

} // namespace

NamedFile create_named_file(const std::string& directory) {
    const int descriptor = create_unnamed_file(directory);
    return {descriptor, get_descriptor_path(descriptor), false};
}

void start_writeback(int descriptor) {
    ::sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void wait_for_event(int descriptor, short event) {
    pollfd request{.fd = descriptor, .events = event};
    ::poll(&request, 1, -1);
}

void enlarge_pipe(int descriptor) {
    ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
}

int open_inherited_descriptor(int number) {
    if (::fcntl(number, F_GETFD) != 0) {
        errno = EBADF;
        return -1;
    }
    return ::fcntl(number, F_DUPFD_CLOEXEC, 0);
}

int create_linkable_file(const std::filesystem::path& directory) {
    return ::open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
}

bool link_file(int descriptor, const std::filesystem::path& path) {
    return ::linkat(AT_FDCWD, get_descriptor_path(descriptor).c_str(), AT_FDCWD, path.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
}

} // namespace rowcall::platform::system

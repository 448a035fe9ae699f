#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "platform/posix/extensions.hpp"
#include "platform/system.hpp"

namespace rowcall::platform::system {

NamedFile create_named_file(const std::string& directory) {
    std::string path = directory + "/rowcall-XXXXXX";
    const int descriptor = ::mkstemp(path.data());
    return {descriptor, std::move(path)};
}

void start_writeback(int /*descriptor*/) {}

// Emscripten's poll throws on a descriptor of the host.
void wait_for_event(int /*descriptor*/, short /*event*/) {
    ::usleep(1000);
}

void enlarge_pipe(int /*descriptor*/) {}

int open_inherited_descriptor(int number) {
    // Emscripten's descriptor table has only the standard streams in common with the host's.
    return number <= STDERR_FILENO
               ? duplicate_standard_stream(number)
               : ::open(("/proc/self/fd/" + std::to_string(number)).c_str(), O_WRONLY | O_APPEND);
}

int create_linkable_file(const std::filesystem::path& directory) {
    if (::access(directory.c_str(), W_OK) == 0) {
        errno = EOPNOTSUPP;
    }
    return -1;
}

bool link_file(int /*descriptor*/, const std::filesystem::path& /*path*/) {
    errno = EOPNOTSUPP;
    return false;
}

} // namespace rowcall::platform::system

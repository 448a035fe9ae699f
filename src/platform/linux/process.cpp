#include "platform/process.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

namespace rowcall::platform {

void prepare_process() {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    // The second count allocates 48 MiB for every block that it reads. Reusing that memory instead
    // of mapping it again makes the count twice as fast.
    ::mallopt(M_MMAP_MAX, 0);
    ::mallopt(M_ARENA_MAX, 1);
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
    // With the usual 8 MiB each, 64 stacks would take half of a 1 GiB limit on the address space.
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, 2 << 20);
    ::pthread_setattr_default_np(&attributes);
    ::pthread_attr_destroy(&attributes);
}

unsigned get_cpu_count() {
    cpu_set_t allowed_cpus;
    const bool is_known = ::sched_getaffinity(0, sizeof allowed_cpus, &allowed_cpus) == 0;
    return is_known ? static_cast<unsigned>(CPU_COUNT(&allowed_cpus)) : 1;
}

bool is_stdout_terminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

bool is_stderr_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

} // namespace rowcall::platform

// A WebAssembly module has one thread, no signals and no terminal.
#include "platform/process.hpp"

namespace rowcall::platform {

void prepare_process() {}

unsigned get_cpu_count() {
    return 1;
}

bool is_stdout_terminal() {
    return false;
}

bool is_stderr_terminal() {
    return false;
}

} // namespace rowcall::platform

// The only test file that depends on the location of the checkout.
#include <cstdlib>

#include "support/support.hpp"

namespace rowcall::test {

std::string get_source_directory() {
    return ROWCALL_SOURCE_DIR;
}

std::string get_program_path() {
    const char* path = std::getenv("ROWCALL_PROGRAM");
    return path != nullptr ? path : ROWCALL_PROGRAM;
}

} // namespace rowcall::test

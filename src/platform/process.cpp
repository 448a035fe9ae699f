#include "platform/process.hpp"

#include <cstdio>
#include <cstdlib>
#include <tuple>

namespace rowcall::platform {

bool supports_color() {
    const char* no_color = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return is_stdout_terminal() && (no_color == nullptr || *no_color == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void write_error(std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace rowcall::platform

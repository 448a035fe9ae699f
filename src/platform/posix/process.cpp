#include "platform/process.hpp"

#include <algorithm>
#include <ctime>

#include <date/date.h>

namespace rowcall::platform {

std::vector<std::string> get_arguments(int argc, const char* const* argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

std::vector<std::string> expand_wildcards(std::vector<std::string> paths) {
    return paths;
}

std::chrono::sys_days get_today() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    ::localtime_r(&now, &local);
    return date::sys_days(date::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday);
}

} // namespace rowcall::platform

#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace rowcall::platform {

/// Call once, at the start. A closed pipe or a file size limit becomes a failed write instead of a
/// signal, and the standard streams carry UTF-8 unchanged.
void prepare_process();

/// Returns the arguments of `main`, without the program's name, as UTF-8.
std::vector<std::string> get_arguments(int argc, const char* const* argv);
/// Where the shell does not do so (Windows), replaces each path that has `*` or `?` in its file
/// name with the sorted matches. A path without a match is kept.
std::vector<std::string> expand_wildcards(std::vector<std::string> paths);

/// The number of processors that this process may use.
unsigned get_cpu_count();

/// The current date in the user's time zone.
std::chrono::sys_days get_today();

/// Whether the stream is a terminal that interprets escape sequences.
bool is_stdout_terminal();
bool is_stderr_terminal();
/// Whether standard output is a terminal whose user has not turned colour off.
bool supports_color();
/// Writes to standard error, and ignores a failure.
void write_error(std::string_view text);

} // namespace rowcall::platform

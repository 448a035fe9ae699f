#pragma once

#include <filesystem>
#include <string>

/// What posix/ needs beyond POSIX. linux/ and wasm/ implement it.
namespace rowcall::platform::system {

/// Lets the writer of a pipe run further ahead, if the system allows it.
void enlarge_pipe(int descriptor);
/// Returns once `descriptor` may be ready for `event`, which is POLLIN or POLLOUT.
void wait_for_event(int descriptor, short event);
/// Opens descriptor `number` of the process that started this one, for writing. Returns -1 on
/// failure.
int open_inherited_descriptor(int number);
/// Creates an unnamed file for `link_file`. Fails with EOPNOTSUPP if the file system has no such
/// files.
int create_linkable_file(const std::filesystem::path& directory);
bool link_file(int descriptor, const std::filesystem::path& path);

} // namespace rowcall::platform::system

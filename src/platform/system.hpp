#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/file.hpp"

/// The file primitives that each operating system implements; only src/platform uses them.
/// A negative number or nullopt is a failure, which `describe_last_error` then explains.
namespace rowcall::platform::system {

enum class FileKind : std::uint8_t { regular, directory, stream };

struct FileStatus {
    FileKind kind = FileKind::stream;
    std::uint64_t size = 0;
    std::int64_t modification_time = 0;
    std::array<std::uint64_t, 3> identity{}; ///< equal for all names of one regular file
};

struct NamedFile {
    int descriptor = -1;
    std::string path;
    bool needs_removal = true; ///< false if `path` disappears with the descriptor
};

/// A private file for an output's bytes, and the function that publishes it.
struct StagedOutput {
    File file;
    std::function<void(const File&)> publish;
};

std::string describe_last_error();

int open_for_reading(const std::string& path);
/// Duplicates standard input (0), output (1) or error (2).
int duplicate_standard_stream(int number);
int create_unnamed_file(const std::string& directory);
NamedFile create_named_file(const std::string& directory);
void close_file(int descriptor);

std::optional<FileStatus> get_status(int descriptor);
std::optional<FileStatus> get_status(const std::string& path);
/// Whether outputs to two paths that do not exist yet would create the same file.
bool is_same_new_path(const std::string& first, const std::string& second);

/// Each blocks until it has transferred some bytes, also on a non-blocking descriptor, and returns
/// their count: 0 at the end of the file. `read_some_at` leaves the file offset unchanged.
std::int64_t read_some(int descriptor, std::span<char> buffer);
std::int64_t read_some_at(int descriptor, std::uint64_t offset, std::span<char> buffer);
std::int64_t write_some(int descriptor, std::string_view bytes);
/// Starts writing the file's data to the disk, if the system can do that without waiting.
void start_writeback(int descriptor);
std::int64_t get_offset(int descriptor);
bool seek_to_start(int descriptor);

/// Publishing replaces a regular file atomically, and writes to a stream or device. Throws an
/// Error.
StagedOutput stage_output(const std::string& path);

} // namespace rowcall::platform::system

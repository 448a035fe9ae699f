#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rowcall::platform {

/// An open file or pipe. Every failure is an Error that names the file and the cause. Paths are
/// UTF-8.
class File {
public:
    /// Opens for reading; "-" is standard input.
    static File open(const std::string& path);
    /// A private file that cannot outlive the process.
    static File create_temporary();
    /// A private file with a `path()`, for libraries that accept no descriptor.
    static File create_named_temporary();

    /// Takes ownership of `descriptor`, which on Windows is a handle.
    File(int descriptor, std::string name);
    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    int descriptor() const { return descriptor_; }
    const std::string& name() const { return name_; }
    /// Empty unless the file is a `create_named_temporary`.
    const std::string& path() const { return path_; }
    /// The unread size on opening. A pipe has none, and cannot use `read_at`.
    std::optional<std::uint64_t> size() const { return size_; }

    /// Both fill `buffer` unless the file ends first.
    std::size_t read(std::span<char> buffer) const;
    std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
    void write(std::string_view bytes) const;
    /// Writes the unread bytes to `target`.
    void copy_to(const File& target) const;
    void rewind() const;
    /// Throws if the file was written to since it was opened.
    void require_unchanged() const;

private:
    int descriptor_;
    std::string name_;
    std::string path_;
    bool needs_removal_ = false;
    std::optional<std::uint64_t> size_;
    std::uint64_t start_offset_ = 0; // standard input may have been partly read
    std::optional<std::int64_t> modification_time_;
};

/// Throws an Error such as "cannot read x.csv: Permission denied", for the last failed system call.
[[noreturn]] void throw_system_error(std::string_view action, std::string_view name);

/// Whether `error_number`, a value of errno, means a full disk, an exhausted quota or a file size
/// limit.
bool is_storage_full(int error_number);

/// The size of a regular file; nullopt for anything else.
std::optional<std::uint64_t> file_size(const std::string& path);
bool exists(const std::string& path);
/// Whether writing `output` would change `other`, through any links. "-" is standard input.
bool is_same_file(const std::string& output, const std::string& other);
std::string get_temporary_directory();

} // namespace rowcall::platform

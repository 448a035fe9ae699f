#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace rowcall {

/// The bytes of one input: a file, a pipe, a buffer, or any source that a caller implements.
class InputSource {
public:
    virtual ~InputSource() = default;

    /// The name that reports show: a path, or "-" for standard input.
    virtual const std::string& get_name() const = 0;
    /// The size in bytes. A stream has none, and is read once, in order.
    virtual std::optional<std::uint64_t> get_size() const = 0;
    /// Fills `buffer` with the bytes at `offset`, and returns their count, which is less than the
    /// buffer's size only at the end. Unless the source is a stream, threads call it concurrently.
    virtual std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const = 0;
    /// Throws an Error if the content changed after the source was opened.
    virtual void verify_unchanged() const {}
};

using InputPtr = std::shared_ptr<const InputSource>;

/// Opens a file or pipe; "-" is standard input. Throws an Error if that fails.
InputPtr open_file(const std::string& path);
InputPtr make_memory_input(std::string name, std::string bytes);

/// Opens a path that a schema names, such as a master list. Throws an Error if that fails.
using InputResolver = std::function<InputPtr(const std::string& path)>;

} // namespace rowcall

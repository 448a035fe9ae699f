#include "platform/file.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "platform/system.hpp"
#include "rowcall/error.hpp"

namespace rowcall::platform {
namespace {

constexpr std::size_t copy_block_size = 64 << 10;

/// Calls `transfer_some` with the count so far, until `size` bytes are transferred or it returns 0.
template <class Function>
std::size_t transfer_all(std::size_t size, std::string_view action, std::string_view name,
                         Function transfer_some) {
    std::size_t total = 0;
    while (total < size) {
        const std::int64_t count = transfer_some(total);
        if (count < 0) {
            throw_system_error(action, name);
        }
        if (count == 0) {
            break;
        }
        total += static_cast<std::size_t>(count);
    }
    return total;
}

File adopt_temporary(int descriptor, const std::string& directory) {
    std::string name = "a temporary file in " + directory;
    if (descriptor < 0) {
        throw_system_error("create", name);
    }
    return {descriptor, std::move(name)};
}

} // namespace

void throw_system_error(std::string_view action, std::string_view name) {
    const std::string cause = system::describe_last_error();
    throw Error(fmt::format("cannot {} {}: {}", action, name, cause));
}

File File::open(const std::string& path) {
    const bool is_standard_input = path == "-";
    const std::string name = is_standard_input ? "standard input" : path;
    File file(
        is_standard_input ? system::duplicate_standard_stream(0) : system::open_for_reading(path),
        name);
    const auto status = file.descriptor_ < 0 ? std::nullopt : system::get_status(file.descriptor_);
    if (!status) {
        throw_system_error("open", name);
    }
    if (status->kind == system::FileKind::directory) {
        throw Error(fmt::format("{} is a directory, not a file", name));
    }
    if (status->kind == system::FileKind::regular) {
        const std::int64_t offset = system::get_offset(file.descriptor_);
        if (offset < 0) {
            throw_system_error("open", name);
        }
        file.start_offset_ = std::min(static_cast<std::uint64_t>(offset), status->size);
        file.size_ = status->size - file.start_offset_;
        file.modification_time_ = status->modification_time;
    }
    return file;
}

File File::create_temporary() {
    const std::string directory = get_temporary_directory();
    return adopt_temporary(system::create_unnamed_file(directory), directory);
}

File File::create_named_temporary() {
    const std::string directory = get_temporary_directory();
    system::NamedFile named_file = system::create_named_file(directory);
    File file = adopt_temporary(named_file.descriptor, directory);
    file.path_ = std::move(named_file.path);
    file.needs_removal_ = named_file.needs_removal;
    return file;
}

File::File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

File::File(File&& other) noexcept : descriptor_(-1) {
    *this = std::move(other);
}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    name_.swap(other.name_);
    path_.swap(other.path_);
    std::swap(needs_removal_, other.needs_removal_);
    size_ = other.size_;
    start_offset_ = other.start_offset_;
    modification_time_ = other.modification_time_;
    return *this;
}

File::~File() {
    if (descriptor_ >= 0) {
        system::close_file(descriptor_);
    }
    if (needs_removal_) {
        std::error_code error;
        std::filesystem::remove(path_, error);
    }
}

std::size_t File::read(std::span<char> buffer) const {
    return transfer_all(buffer.size(), "read", name_, [&](std::size_t count) {
        return system::read_some(descriptor_, buffer.subspan(count));
    });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
    return transfer_all(buffer.size(), "read", name_, [&](std::size_t count) {
        return system::read_some_at(descriptor_, start_offset_ + offset + count,
                                    buffer.subspan(count));
    });
}

void File::write(std::string_view bytes) const {
    const std::size_t written_count = transfer_all(
        bytes.size(), "write", name_,
        [&](std::size_t count) { return system::write_some(descriptor_, bytes.substr(count)); });
    if (written_count < bytes.size()) {
        throw Error(fmt::format("cannot write {}: it accepted {} of {} bytes", name_, written_count,
                                bytes.size()));
    }
}

void File::copy_to(const File& target) const {
    std::string block(copy_block_size, '\0');
    while (const std::size_t size = read(block)) {
        target.write({block.data(), size});
    }
}

void File::rewind() const {
    if (!system::seek_to_start(descriptor_)) {
        throw_system_error("read", name_);
    }
}

void File::require_unchanged() const {
    if (!modification_time_) {
        return;
    }
    const auto status = system::get_status(descriptor_);
    if (!status || status->size != start_offset_ + *size_ ||
        status->modification_time != modification_time_) {
        throw Error(
            fmt::format("{} changed while it was read; try again once it is complete", name_));
    }
}

std::optional<std::uint64_t> file_size(const std::string& path) {
    const auto status = system::get_status(path);
    return status && status->kind == system::FileKind::regular ? std::optional(status->size)
                                                               : std::nullopt;
}

bool exists(const std::string& path) {
    return system::get_status(path).has_value();
}

bool is_same_file(const std::string& output, const std::string& other) {
    const auto output_status = system::get_status(output);
    if (!output_status) {
        return system::is_same_new_path(output, other);
    }
    const auto other_status =
        other == "-"
            ? system::get_status(File(system::duplicate_standard_stream(0), other).descriptor())
            : system::get_status(other);
    return output_status->kind == system::FileKind::regular && other_status &&
           output_status->identity == other_status->identity;
}

} // namespace rowcall::platform

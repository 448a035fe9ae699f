#include "util/input_sources.hpp"

#include <utility>

#include <fmt/format.h>

#include "platform/file.hpp"
#include "rowcall/error.hpp"

namespace rowcall {
namespace {

class FileInput : public InputSource {
public:
    FileInput(std::string name, platform::File file, std::optional<std::uint64_t> size)
        : name_(std::move(name)), file_(std::move(file)), size_(size) {}

    const std::string& get_name() const override { return name_; }
    std::optional<std::uint64_t> get_size() const override { return size_; }
    std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const override {
        return size_ ? file_.read_at(offset, buffer) : file_.read(buffer);
    }
    void verify_unchanged() const override { file_.require_unchanged(); }

private:
    std::string name_;
    platform::File file_;
    std::optional<std::uint64_t> size_;
};

class MemoryInput : public InputSource {
public:
    MemoryInput(std::string name, std::string bytes)
        : name_(std::move(name)), bytes_(std::move(bytes)) {}

    const std::string& get_name() const override { return name_; }
    std::optional<std::uint64_t> get_size() const override { return bytes_.size(); }
    std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const override {
        return offset < bytes_.size()
                   ? bytes_.copy(buffer.data(), buffer.size(), static_cast<std::size_t>(offset))
                   : 0;
    }

private:
    std::string name_;
    std::string bytes_;
};

/// Calls `consume(bytes)` for each block of `input` from `offset` on. Returns the end offset.
template <class Consume>
std::uint64_t read_blocks(const InputSource& input, std::uint64_t offset, Consume consume) {
    std::string block(64 << 10, '\0');
    while (const std::size_t size = input.read_at(offset, block)) {
        consume(std::string_view(block.data(), size));
        offset += size;
    }
    return offset;
}

} // namespace

InputPtr open_file(const std::string& path) {
    platform::File file = platform::File::open(path);
    const auto size = file.size();
    return std::make_shared<FileInput>(path, std::move(file), size);
}

InputPtr make_memory_input(std::string name, std::string bytes) {
    return std::make_shared<MemoryInput>(std::move(name), std::move(bytes));
}

InputPtr make_seekable(const InputPtr& input, std::string_view prefix) {
    if (input->get_size()) {
        return input;
    }
    platform::File copy = platform::File::create_temporary();
    copy.write(prefix);
    const std::uint64_t size =
        read_blocks(*input, prefix.size(), [&](std::string_view bytes) { copy.write(bytes); });
    return std::make_shared<FileInput>(input->get_name(), std::move(copy), size);
}

std::string read_all(const InputSource& input, std::size_t max_size) {
    std::string text;
    read_blocks(input, 0, [&](std::string_view bytes) {
        text += bytes;
        if (text.size() > max_size) {
            throw Error(fmt::format("{} is too large: the limit is {} MiB", input.get_name(),
                                    max_size >> 20));
        }
    });
    return text;
}

std::string get_display_name(const InputSource& input) {
    return input.get_name() == "-" ? "standard input" : input.get_name();
}

} // namespace rowcall

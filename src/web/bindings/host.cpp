#include "host.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <ranges>

#include <fmt/format.h>

#include "rowcall/error.hpp"

namespace rowcall::web {
namespace {

/// A read costs the browser about a millisecond whatever its size, and a workbook needs thousands.
constexpr std::size_t block_size = 4 << 20;

struct CachedBlock {
    std::uint64_t file_id = 0; ///< 0 if the block is unused
    std::uint64_t offset = 0;
    std::vector<char> bytes;
};

/// Shared by all files, so that a long series needs no more memory. The most recent block is first.
std::array<CachedBlock, 3> block_cache;
std::uint64_t last_file_id = 0;

JsValue make_byte_view(std::span<const char> bytes) {
    return JsValue(emscripten::typed_memory_view(
        bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

class BrowserFile : public InputSource {
public:
    BrowserFile(JsValue host, JsValue file, std::string name)
        : host_(std::move(host)),
          file_(std::move(file)),
          name_(std::move(name)),
          size_(static_cast<std::uint64_t>(file_["size"].as<double>())) {}

    const std::string& get_name() const override { return name_; }
    std::optional<std::uint64_t> get_size() const override { return size_; }

    std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const override {
        std::size_t size = 0;
        while (size < buffer.size() && offset + size < size_) {
            const auto start = static_cast<std::size_t>((offset + size) % block_size);
            const std::string_view block = get_block(offset + size - start);
            size += block.copy(buffer.data() + size, buffer.size() - size, start);
        }
        return size;
    }

private:
    std::string_view get_block(std::uint64_t offset) const {
        auto block = std::ranges::find_if(block_cache, [&](const CachedBlock& cached) {
            return cached.file_id == id_ && cached.offset == offset;
        });
        if (block == block_cache.end()) {
            read_block(offset, *--block);
        }
        std::rotate(block_cache.begin(), block, block + 1);
        return {block_cache.front().bytes.data(), block_cache.front().bytes.size()};
    }

    void read_block(std::uint64_t offset, CachedBlock& block) const {
        block.file_id = 0;
        block.bytes.resize(
            static_cast<std::size_t>(std::min<std::uint64_t>(block_size, size_ - offset)));
        if (!host_.call<bool>("readFile", file_, static_cast<double>(offset),
                              make_byte_view(block.bytes))) {
            throw Error(fmt::format(
                "{} cannot be read. If it has been saved or moved since, choose it again.", name_));
        }
        block.file_id = id_;
        block.offset = offset;
    }

    JsValue host_;
    JsValue file_;
    std::string name_;
    std::uint64_t size_;
    std::uint64_t id_ = ++last_file_id;
};

} // namespace

InputPtr open_browser_file(const JsValue& host, const JsValue& file, std::string name) {
    return std::make_shared<BrowserFile>(host, file, std::move(name));
}

InputPtr open_browser_file(const JsValue& host, const JsValue& file) {
    return open_browser_file(host, file, get_string(file, "name"));
}

std::vector<InputPtr> open_browser_files(const JsValue& host, const JsValue& files) {
    return get_elements(files) | std::views::transform([&](const JsValue& file) {
               return open_browser_file(host, file);
           }) |
           std::ranges::to<std::vector>();
}

RunOptions make_run_options(const JsValue& host) {
    return {.thread_count = 1, .on_progress = [host](std::uint64_t size, std::uint64_t total_size) {
                if (total_size > 0) {
                    host.call<void>("reportProgress",
                                    static_cast<double>(size) / static_cast<double>(total_size));
                }
            }};
}

void BlobOutput::write(std::string_view bytes) {
    host_.call<void>("writeOutput", name_, make_byte_view(bytes));
}

} // namespace rowcall::web

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "table/text_source.hpp"
#include "util/ordered_execution.hpp"

namespace rowcall {

/// Sees each block of a table's text before any reader does, on any thread and in any order.
using BlockCallback = std::function<void(std::uint64_t block, std::string_view text)>;

/// Hands out a source's text in numbered blocks, to any number of threads.
class BlockReader {
public:
    struct Block {
        std::uint64_t number;
        bool is_last; ///< later blocks are empty
    };

    BlockReader(std::unique_ptr<TextSource> source, std::size_t block_size,
                BlockCallback callback = {})
        : source_(std::move(source)), block_size_(block_size), callback_(std::move(callback)) {}

    /// Appends the next block to `text`.
    Block next(TextBuffer& text, const std::stop_source& stop_source);
    /// For one thread alone: appends blocks until `text` has doubled or the source has ended.
    void extend(TextBuffer& text);

    std::uint64_t get_issued_count() const { return next_; }
    bool ended() const { return next_ > last_; }

private:
    std::unique_ptr<TextSource> source_;
    std::size_t block_size_;
    BlockCallback callback_;
    std::atomic<std::uint64_t> next_ = 0;
    std::atomic<std::uint64_t> last_ = UINT64_MAX;
    OrderedSection ordered_section_;
};

} // namespace rowcall

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "rowcall/input_source.hpp"
#include "rowcall/run_options.hpp"
#include "table/text_buffer.hpp"

namespace rowcall {

/// Where a table's text comes from: a file, a pipe, a decoder, a part of a workbook.
class TextSource {
public:
    virtual ~TextSource() = default;

    /// Appends the text of the `size` bytes at `offset`, and returns whether more may follow.
    virtual bool read(std::uint64_t offset, std::size_t size, TextBuffer& into) = 0;
    /// If so, threads may read at once and in any order. If not, reads follow one another.
    virtual bool is_random_access() const { return false; }
};

/// Counts the bytes that any thread has read from one source, and reports them to a callback.
class ProgressCounter {
public:
    ProgressCounter(ProgressCallback callback, std::uint64_t total_bytes)
        : callback_(std::move(callback)), total_bytes_(total_bytes) {}

    void add(std::uint64_t byte_count) {
        if (callback_) {
            callback_(bytes_read_ += byte_count, total_bytes_);
        }
    }

private:
    ProgressCallback callback_;
    std::uint64_t total_bytes_;
    std::atomic<std::uint64_t> bytes_read_ = 0;
};

/// The file's bytes. `start` is what was already read from it to tell its kind.
std::unique_ptr<TextSource> make_file_source(InputPtr file, std::string start,
                                             const ProgressCallback& on_progress);
/// The UTF-8 text of `bytes`.
std::unique_ptr<TextSource> make_decoded_source(std::unique_ptr<TextSource> bytes,
                                                const std::string& encoding);

} // namespace rowcall

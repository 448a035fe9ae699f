#pragma once

#include <cstdint>
#include <functional>

namespace rowcall {

/// Receives the bytes read so far, and the input's size, which is 0 if unknown. Any worker thread
/// may call it. An exception that it throws cancels the operation.
using ProgressCallback = std::function<void(std::uint64_t bytes_read, std::uint64_t total_bytes)>;

/// How an operation runs. No result depends on these options.
struct RunOptions {
    unsigned thread_count = 0; ///< 0 for one on each core
    ProgressCallback on_progress;
};

} // namespace rowcall

#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>

#include "rowcall/run_options.hpp"

namespace rowcall {

/// Shows a bar on standard error, if that is a terminal, for work that takes over a second.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Empty if no bar will be shown.
    ProgressCallback make_callback();
    /// Erases the bar, and restarts the delay.
    void clear();

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds initial_delay{1};

    void draw(std::uint64_t bytes_read, std::uint64_t total_bytes);

    std::mutex mutex_;
    Clock::time_point next_frame_time_ = Clock::now() + initial_delay;
    std::size_t frame_count_ = 0;
};

} // namespace rowcall

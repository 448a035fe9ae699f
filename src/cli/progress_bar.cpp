#include "cli/progress_bar.hpp"

#include <algorithm>
#include <functional>
#include <string>

#include <fmt/format.h>

#include "platform/process.hpp"
#include "rowcall/decimal.hpp"

namespace rowcall {
namespace {

std::string format_bar(std::uint64_t bytes_read, std::uint64_t total_bytes, std::size_t frame) {
    constexpr std::size_t width = 30;
    const std::string megabytes = Decimal{bytes_read / 1'000'000}.to_grouped_string();
    if (total_bytes == 0) { // a pipe
        return fmt::format("[{:{}}###{:{}}] {} MB", "", frame % (width - 2), "",
                           width - 3 - frame % (width - 2), megabytes);
    }
    bytes_read = std::min(bytes_read, total_bytes);
    const std::string filled(static_cast<std::size_t>(bytes_read * width / total_bytes), '#');
    return fmt::format("[{:{}}] {:3}%  {} MB", filled, width, bytes_read * 100 / total_bytes,
                       megabytes);
}

} // namespace

ProgressCallback ProgressBar::make_callback() {
    return platform::is_stderr_terminal() ? std::bind_front(&ProgressBar::draw, this)
                                          : ProgressCallback();
}

void ProgressBar::draw(std::uint64_t bytes_read, std::uint64_t total_bytes) {
    const std::lock_guard lock(mutex_);
    if (const Clock::time_point now = Clock::now(); now >= next_frame_time_) {
        next_frame_time_ = now + std::chrono::milliseconds(100);
        platform::write_error(fmt::format("\rchecking {}\x1B[K",
                                          format_bar(bytes_read, total_bytes, frame_count_++)));
    }
}

void ProgressBar::clear() {
    platform::write_error(frame_count_ > 0 ? "\r\x1B[K" : "");
    frame_count_ = 0;
    next_frame_time_ = Clock::now() + initial_delay;
}

} // namespace rowcall

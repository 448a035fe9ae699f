#include "util/ordered_execution.hpp"

#include <chrono>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace rowcall {
namespace {

/// Unwinds a worker after another one has failed.
struct Cancelled : std::exception {};

} // namespace

void run_parallel(unsigned thread_count, std::stop_source& stop_source,
                  const std::function<void()>& work) {
    std::exception_ptr failure;
    const auto guarded = [&] {
        try {
            work();
        } catch (...) {
            if (stop_source.request_stop()) {
                failure = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        threads.reserve(thread_count);
        while (threads.size() + 1 < thread_count) {
            try {
                threads.emplace_back(guarded);
            } catch (const std::system_error&) {
                break; // fewer threads give the same result
            }
        }
        guarded();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void OrderedSection::wait(SequenceNumber sequence_number) {
    // Most waits are shorter than it takes to put a thread to sleep and wake it.
    constexpr int yields_before_sleep = 2000;
    for (int yields = 0; next_ != sequence_number.number; ++yields) {
        if (sequence_number.stop_source->stop_requested()) {
            throw Cancelled();
        }
        if (yields < yields_before_sleep) {
            std::this_thread::yield();
            continue;
        }
        std::unique_lock lock(mutex_);
        ++sleepers_;
        moved_.wait_for(lock, std::chrono::milliseconds(20),
                        [&] { return next_ == sequence_number.number; });
        --sleepers_;
    }
}

void OrderedSection::advance() {
    ++next_;
    if (sleepers_ > 0) {
        const std::lock_guard lock(mutex_);
        moved_.notify_all();
    }
}

} // namespace rowcall

#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>

namespace rowcall {

/// Runs `work` on `thread_count` threads, including this one, and rethrows the first exception.
/// That exception also requests a stop from `stop_source`, which releases the waiting threads.
void run_parallel(unsigned thread_count, std::stop_source& stop_source,
                  const std::function<void()>& work);

/// The position of a work item in the sequence, counted from 0.
struct SequenceNumber {
    std::uint64_t number = 0;
    const std::stop_source* stop_source = nullptr;
};

/// A critical section that threads enter in the order of their sequence numbers. Every number must
/// enter exactly once.
class OrderedSection {
public:
    /// Blocks until every call with a lower `sequence_number` has returned, then runs `function`.
    template <class Function>
    void run_in_order(SequenceNumber sequence_number, Function function) {
        wait(sequence_number);
        function();
        advance();
    }

private:
    void wait(SequenceNumber sequence_number);
    void advance();

    std::atomic<std::uint64_t> next_ = 0;
    std::atomic<unsigned> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable moved_;
};

} // namespace rowcall

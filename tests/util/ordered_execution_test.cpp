#include "util/ordered_execution.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "support/catch.hpp"

namespace rowcall {
namespace {

/// Four workers enter a section with 500 sequence numbers, unless one reaches the number `failing`.
void run_workers(std::vector<std::uint64_t>& passed, std::uint64_t failing) {
    std::stop_source stop_source;
    OrderedSection section;
    std::atomic<std::uint64_t> next = 0;
    run_parallel(4, stop_source, [&] {
        for (std::uint64_t number = next++; number < 500; number = next++) {
            if (number == failing) {
                throw std::range_error("planted");
            }
            section.run_in_order({number, &stop_source}, [&] { passed.push_back(number); });
        }
    });
}

} // namespace

TEST_CASE("an ordered section admits sequence numbers in order", "[util]") {
    std::vector<std::uint64_t> passed;
    run_workers(passed, UINT64_MAX);
    CHECK(passed.size() == 500);
    CHECK(std::ranges::is_sorted(passed));
}

TEST_CASE("one worker's failure frees those who wait for it, and is rethrown", "[util]") {
    std::vector<std::uint64_t> passed;
    CHECK_THROWS_AS(run_workers(passed, 100), std::range_error);
    CHECK(passed.size() <= 100);
}

} // namespace rowcall

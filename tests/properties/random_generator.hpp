#pragma once

#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

#include "input/open_table.hpp"

namespace rowcall::test {

/// Seeded choices. The standard's distributions differ between libraries, so none is used.
class RandomGenerator {
public:
    explicit RandomGenerator(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    int between(int min_count, int max_count) {
        return min_count + static_cast<int>(below(max_count - min_count + 1));
    }
    bool one_in(std::size_t count) { return below(count) == 0; }

    template <class Item>
    Item pick(std::initializer_list<Item> items) {
        return items.begin()[below(items.size())];
    }

    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t count = items.size(); count > 1; --count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

    /// Blocks of a few rows, so that much lies across their boundaries.
    ExecutionOptions execution() {
        const std::size_t target = below(get_simd_targets().size() + 1);
        return {.threads = static_cast<unsigned>(between(1, 3)),
                .block_size = 64 + below(200),
                .simd = target < get_simd_targets().size() ? &get_simd_targets()[target] : nullptr};
    }

private:
    std::mt19937 engine_;
};

} // namespace rowcall::test

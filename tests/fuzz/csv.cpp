// The vector reader on small blocks must agree with the plain reader on one block.
// Input: a byte for the schema, a byte for the block size and vector target, then the file.
#include <functional>

#include "harness.hpp"

void rowcall::fuzz::try_input(std::string_view input) {
    const bool in_full = std::hash<std::string_view>()(input) % 32 == 0;
    const Plan& plan = get_plan(consume_byte(input));
    const unsigned choice = consume_byte(input);
    const SimdTarget* simd = &get_simd_targets()[choice % get_simd_targets().size()];
    const ExecutionOptions plain{.block_size = input.size() + 1, .simd = nullptr};

    require_same(format_rows(plan, input, plain),
                 format_rows(plan, input, {.block_size = choice + 1, .simd = simd}));
    // The second count allocates 48 MiB for each block, which is slow under a sanitizer.
    if (in_full) {
        const ExecutionOptions halves{.block_size = input.size() / 2 + choice + 1, .simd = simd};
        require_same(format_report(plan, input, plain), format_report(plan, input, halves));
    }
}

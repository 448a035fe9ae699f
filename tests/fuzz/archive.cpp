// A gzip file or zip archive is either rejected, or reads the same in small blocks as in one.
// Input: a byte for the schema, a byte for the block size, then the file.
#include "harness.hpp"

namespace rowcall::fuzz {

void try_input(std::string_view input) {
    const Plan& plan = get_plan(consume_byte(input));
    const ExecutionOptions small_blocks{.block_size = 64 + consume_byte(input)};
    const std::string whole = format_rows(plan, input, {});
    const std::string in_blocks = format_rows(plan, input, small_blocks);
    // A rejection is only a code. Which of two defects is met first depends on the block size.
    if (whole.contains('\n') || in_blocks.contains('\n')) {
        require_same(whole, in_blocks);
    }
}

} // namespace rowcall::fuzz

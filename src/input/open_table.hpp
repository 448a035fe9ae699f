#pragma once

#include <string>
#include <vector>

#include "rowcall/run_options.hpp"
#include "simd/target.hpp"
#include "table/table.hpp"

namespace rowcall {

/// How the work is done. No result depends on these options.
struct ExecutionOptions {
    unsigned threads = 1;
    std::size_t block_size = 128 << 10;
    const SimdTarget* simd = &get_simd_targets().front(); ///< null for scalar code only
    ProgressCallback on_progress;
};

ExecutionOptions make_execution_options(const RunOptions& run);

/// Whether the table gets an independent line counter.
enum class SecondCount : std::uint8_t { disabled, enabled };

/// Decompresses `input` and detects its format, both by content, and finds the header. Throws a
/// FatalInputError if there is no table.
TableReader open_table(InputPtr input, const Schema& schema, ExecutionOptions execution,
                       SecondCount second_count);

/// One way to read the first rows of a file: with one delimiter, or from one sheet.
struct Preview {
    Layout layout;
    struct Line {
        std::uint64_t number;
        std::vector<std::string> texts;
    };
    std::vector<Line> rows; ///< those that are not blank

    void add(const Row& row);
};

/// All the ways to read the start of a file for which there is no schema yet.
std::vector<Preview> preview_table(InputPtr input, const FileOptions& options);

} // namespace rowcall

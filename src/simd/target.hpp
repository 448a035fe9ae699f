#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "table/row.hpp"
#include "types/type.hpp"
#include "value/fast_number_parser.hpp"

// SIMD code is a fast path for regular lines and valid cells. Scalar code defines the behaviour and
// handles all other input.

namespace rowcall {

/// The output of a scan. Each list needs a capacity of the text's size plus 128.
struct ScanResult {
    std::uint32_t* bounds;      ///< the offset of each delimiter and line end outside quotes
    std::uint32_t* line_ends;   ///< for each line, the index in `bounds` of its end
    std::uint32_t* bare_quotes; ///< the offset of each quote inside a cell, then UINT32_MAX
    std::size_t lines = 0;
};

/// The input and output of a column kernel.
struct KernelArgs {
    std::span<const Row> rows;
    std::size_t field;
    bool allows_empty;
    std::uint8_t* is_empty;        ///< out, by row
    std::uint32_t* slow_path_rows; ///< out: the rows not accepted; a kernel returns the count
};

/// Accepts text that has no padding, and neither starts like a formula, a spreadsheet's error or a
/// total's label, nor ends like a rounded code.
struct TextKernelOptions {
    std::uint32_t min_size; ///< in bytes
    std::uint32_t max_size;
    std::string_view* texts; ///< out
};

/// Accepts canonical numbers within bounds.
struct NumberKernelOptions {
    FastNumberParser parser;
    Type type;
    /// The bounds for each number of decimals. All but `decimal` use the first.
    std::array<std::int64_t, FastNumberParser::max_decimal_count + 1> min_units;
    std::array<std::int64_t, FastNumberParser::max_decimal_count + 1> max_units;
    Int128* units;        ///< out
    std::int16_t* scales; ///< out, for `decimal`
};

/// The kernels, compiled for one instruction set.
struct SimdTarget {
    std::string_view name;
    /// Finds the cells of the regular lines at the start of `text`. Their quotation marks either
    /// enclose a whole cell, with no line break or further quote inside, or are within an unquoted
    /// one. Offsets count from `origin`, and `bounds[-1]` must hold the offset before that. The
    /// text lies in a TextBuffer.
    void (*scan)(std::string_view text, std::uint32_t origin, char delimiter, bool quoting,
                 ScanResult& found);
    /// Whether `text` is valid UTF-8, with no control character and no garbled text.
    bool (*is_clean_utf8)(std::string_view text);
    std::size_t (*validate_text_column)(const KernelArgs& args,
                                        const TextKernelOptions& kernel_options);
    std::size_t (*parse_number_column)(const KernelArgs& args,
                                       const NumberKernelOptions& kernel_options);
};

/// The targets that this processor can run, the fastest first.
std::span<const SimdTarget> get_simd_targets();

} // namespace rowcall

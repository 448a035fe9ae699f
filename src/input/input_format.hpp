#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/open_table.hpp"
#include "line_count/independent_counter.hpp"

namespace rowcall {

/// An uncompressed input whose first bytes were read to detect its format.
struct DetectedInput {
    InputPtr source;
    std::string prefix; ///< a stream does not yield these bytes again
};

/// Reads the prefix of `source`, after removing at most one level of compression.
DetectedInput open_decompressed(InputPtr source);

/// All that is particular to one file format. To add a format, define one of these in a new file
/// and list it in open_table.cpp.
struct InputFormat {
    /// Whether an input that starts with `prefix` has this format.
    bool (*detect)(std::string_view prefix);
    /// Finds the header. `on_block` receives the table's text. Throws a FatalInputError if there is
    /// no table.
    TableReader (*open)(DetectedInput input, const Schema& schema,
                        const ExecutionOptions& execution, const BlockCallback& on_block);
    std::vector<Preview> (*preview)(DetectedInput input, const FileOptions& options);
    /// Counts the lines of that text with code that the parser does not share.
    std::unique_ptr<IndependentCounter> (*make_counter)();
    FormatProperties properties;
};

extern const InputFormat csv_format;
extern const InputFormat workbook_format;

} // namespace rowcall

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "infer/column_type.hpp"
#include "infer/line_roles.hpp"
#include "infer/table_layout.hpp"

namespace rowcall {

/// The number of leading lines that are kept in memory. Rules are probed on these.
constexpr std::size_t sample_line_count = 1000;

/// A field that the draft declares as a column.
struct SampleField {
    std::size_t field = 0;
    std::string name;
    Settings placement; ///< the keys that locate a column whose header is repeated or empty
    ColumnEvidence evidence;
};

/// An input file under one layout, with all of its rows profiled.
struct SampleFile {
    std::string name;
    InputPtr input;
    TableLayout layout;
    Settings file_settings; ///< the keys of `[file]` that the layout needs
    std::vector<SampleField> fields;
    std::vector<SampleLine> title_lines;
    /// The first lines below the header, the later ones that may not be rows, and the last.
    std::vector<SampleLine> lines;
    std::uint64_t line_count = 0; ///< below the header, and not blank

    /// Whether `lines` has every line.
    bool is_complete() const { return lines.size() == line_count; }
    std::uint64_t count_rows() const;
};

/// Reads all of `input`, which must be seekable. `given` has the options that the user set.
SampleFile read_sample_file(const InputPtr& input, TableLayout layout, const FileOptions& given,
                            const ExecutionOptions& execution);

} // namespace rowcall

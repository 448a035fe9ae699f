#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "finding/pending_finding.hpp"
#include "rowcall/input_source.hpp"
#include "rowcall/result.hpp"
#include "table/block_parser.hpp"
#include "table/block_reader.hpp"
#include "table/cell_range.hpp"
#include "table/header.hpp"

namespace rowcall {

class IndependentCounter;
struct SimdTarget;

/// What the engine needs to know about a file format.
struct FormatProperties {
    /// Rows are lines of text: a line can be cut, and its delimiters define its field count.
    bool has_text_lines = false;
    /// Cells have a kind and a number format.
    bool has_typed_cells = false;
};

/// A sheet of the workbook other than the table's.
struct OtherSheet {
    std::string name;
    bool is_hidden = false;
    /// Calls its argument for each row that is not blank, in order, until that returns false.
    std::function<void(const std::function<bool(const Row&)>&)> for_each_row;
};

/// What precedes the first row.
struct Preamble {
    std::uint64_t title_lines = 0;
    bool has_header = false;
    /// If set, these bytes are parsed separately, so that no title can extend into the header.
    std::size_t title_size = 0;
    std::size_t header_size = 0;
    /// The lines that a stray quotation mark in the header would join to it.
    std::uint32_t header_joined_line_count = 0;
};

/// A table that was found in an input, and is ready to be read once.
struct TableReader {
    InputPtr input; ///< as given, so perhaps compressed
    FormatProperties format;
    Layout layout;
    Header header;
    RowShape shape;
    PendingFindings findings; ///< from the search for the header

    /// False if the input is known to end with a line end, or has no lines of text.
    bool may_end_mid_line = false;

    Preamble preamble;
    std::unique_ptr<BlockParser> parser;
    std::unique_ptr<BlockReader> blocks;
    const SimdTarget* simd = nullptr;
    TextBuffer head; ///< the text that the search has already read from `blocks`

    std::shared_ptr<const IndependentCounter> counter; ///< null if the second count is disabled

    std::vector<OtherSheet> other_sheets;
    /// The ranges in a field that are merged across rows, sorted by row; unset if the format has
    /// none. Thread-safe. A call before the table's end reads the sheet once more.
    std::function<std::span<const CellRange>(std::size_t field)> find_merged_ranges;
    /// After the last row: whether the bytes are UTF-8. Set if another encoding is declared.
    std::function<bool()> has_utf8_bytes;
};

} // namespace rowcall

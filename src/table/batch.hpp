#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "table/row.hpp"
#include "util/ordered_execution.hpp"

namespace rowcall {

/// The cell that an empty one takes its value from, when that lies in an earlier batch.
struct FillDownValue {
    std::string text; ///< empty if there is none
    CellKind kind = CellKind::text;
    bool unknown = false; ///< a damaged row lies between
    const CellFormat* format = nullptr;
};

/// What a BlockParser has read. Its rows are numbered from 1 within that text.
struct ParseProgress {
    std::size_t bytes = 0;
    std::uint64_t lines = 0;
    std::uint64_t rows = 0; ///< blank ones too
    /// Set where the file gives rows their numbers: that of the first, blank or not.
    std::optional<std::uint64_t> first_row;
    std::uint64_t absent_rows = 0;    ///< numbers that such a file leaves out
    std::uint64_t bare_line_ends = 0; ///< the rows of CSV that end in LF or CR, not in CR LF
    std::uint64_t blank_lines = 0;    ///< those that the parser drops as blank
    std::uint64_t empty_lines = 0;    ///< see IndependentCounter, which must find as many
    std::size_t expanded = 0;        ///< the memory taken by rows that the file stores more briefly
    bool ends_in_blank_line = false; ///< the file ends with a blank line that has no line end
    bool table_ended = false;        ///< nothing after this text holds rows
};

/// A cell that defines a shared formula as a total, or that uses one which any earlier row defines.
struct SharedFormulaCell {
    unsigned id;
    std::optional<std::size_t> row_index; ///< in the batch; nullopt for a definition
};

/// The rows that one worker processes at a time: as many as fit a processor's cache.
class Batch {
public:
    std::vector<Row> rows;
    std::vector<Row> non_data_rows;   ///< the lines that are neither data nor blank
    std::vector<FillDownValue> above; ///< by column, if any fills down
    ParseProgress progress;
    std::vector<SharedFormulaCell> shared_formulas;
    SequenceNumber sequence_number;
    std::uint64_t rows_before = 0;
    bool is_clean_utf8 =
        true; ///< all text is valid UTF-8, and neither garbled nor with control characters
    /// The cells of the template's guide row, by field; null if the table has none.
    const std::vector<std::string>* guide_texts = nullptr;
    std::uint64_t guide_row_number = 0; ///< set with `guide_texts`
    /// In the last batch: the position of a last line that is blank and has no line end.
    std::optional<Row> unterminated_blank_line;
    bool is_last = false; ///< its only row, if any, is the table's last

    void clear() {
        rows.clear();
        non_data_rows.clear();
        progress = {};
        shared_formulas.clear();
        unterminated_blank_line.reset();
        is_clean_utf8 = true;
        memory_.release();
    }

    /// A copy of the row that lives until `clear`.
    Row keep(const Row& row) { return copy_row(row, memory_); }

    /// Scratch memory for a BlockParser. It is not initialised, and stays from batch to batch.
    std::uint32_t* scratch(std::size_t size) {
        if (size > scratch_size_) {
            scratch_ = std::make_unique_for_overwrite<std::uint32_t[]>(size);
            scratch_size_ = size;
        }
        return scratch_.get();
    }

private:
    std::pmr::monotonic_buffer_resource memory_{32 << 10};
    std::unique_ptr<std::uint32_t[]> scratch_;
    std::size_t scratch_size_ = 0;
};

} // namespace rowcall

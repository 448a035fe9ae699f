#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "export/retained_row.hpp"
#include "export/workbook_writer.hpp"
#include "rowcall/result.hpp"
#include "util/merging_reader.hpp"

namespace rowcall {

/// Writes the retained rows in order, each with the findings that were added for it.
class MarkedSheet {
public:
    /// Each note costs a spreadsheet a drawing object, and far more than this make it unusable.
    static constexpr std::uint64_t max_note_count = 50'000;
    static constexpr double problem_column_width = 70;

    struct Geometry {
        std::uint64_t header_row = 0;
        std::size_t width = 0; ///< the number of fields in use
        std::optional<std::size_t> problem_field;
    };

    /// `number_formats` are by `RetainedCell::format_id`.
    MarkedSheet(WorkbookWriter& book, lxw_worksheet* sheet, const Geometry& geometry,
                std::span<const std::string> number_formats,
                MergingReader<RetainedRowCursor>& rows);

    /// Findings must come in row order. If `finding` is about the entry that starts in its row,
    /// `entry_index` is the index of that entry's key in `RetainedRow::entry_keys`.
    void add_finding(const Finding& finding, std::optional<std::size_t> entry_index);
    void write_rows_before(std::uint64_t end_number);
    std::uint64_t get_finding_count() const { return finding_count_; }

private:
    enum class Highlight : std::uint8_t { none, bad_row, warned_cell, bad_cell, header };
    static constexpr std::size_t highlight_count = 5;

    struct CellMark {
        Highlight highlight = Highlight::none;
        std::string note;
    };

    lxw_format* get_format(Highlight highlight, std::size_t format_id);
    void add_problem(std::string_view text);
    void add_entry_problems(const RetainedRow& row);
    void write_row(const RetainedRow& row);
    void write_cell(lxw_row_t row, std::size_t field, const RetainedCell& cell,
                    Highlight highlight);

    WorkbookWriter& book_;
    lxw_worksheet* sheet_;
    Geometry geometry_;
    std::span<const std::string> number_formats_;
    MergingReader<RetainedRowCursor>& rows_;
    std::vector<std::array<lxw_format*, highlight_count>> formats_; ///< by format id; lazily filled
    std::uint64_t finding_count_ = 0;
    /// By entry index and key: the first row of an entry that does not balance.
    std::vector<std::map<std::string, std::uint64_t, std::less<>>> unbalanced_entries_;

    // About the next row:
    std::map<std::size_t, CellMark> marks_; ///< by field
    std::string problem_;
    bool has_error_ = false;
};

} // namespace rowcall

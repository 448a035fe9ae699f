#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "infer/cell_class.hpp"
#include "input/open_table.hpp"

namespace rowcall {

/// One field of a table, as the first rows show it.
struct FieldLayout {
    std::string header;                      ///< trimmed; empty if there is none
    CellClass cell_class = CellClass::blank; ///< that of most filled cells
    bool is_anchor = false;                  ///< a date or number that nearly every row has
    bool has_content = false;
    bool is_prose = false; ///< has many cells, and no date or number among them
};

/// One way to read a file as a table: a delimiter or sheet, a header, and the class of each field.
struct TableLayout {
    std::optional<char> delimiter;
    std::optional<std::string> sheet;
    std::vector<std::string> other_sheets; ///< those that are not empty
    std::uint64_t header_row = 0;          ///< 0 if there is no header
    std::uint64_t first_row = 0;           ///< the first row that may be data
    std::vector<FieldLayout> fields;
    bool has_trailing_delimiter = false;
    bool has_short_rows = false;
    std::size_t usual_filled_count = 0; ///< the median of the filled cells in a row
    std::size_t usual_amount_count = 0; ///< the median of the filled cells in amount fields
    double score = 0;                   ///< how much of the file is a typed table

    bool has_class(CellClass cell_class) const;
    /// The index of the first field with a header or content.
    std::size_t find_first_field() const;
};

/// The plausible layouts of a file, best first. With `header_row`, only layouts with that header.
/// Throws a FatalInputError if there is none.
std::vector<TableLayout> rank_table_layouts(const std::vector<Preview>& previews,
                                            std::optional<std::uint64_t> header_row);

} // namespace rowcall

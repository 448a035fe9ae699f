#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "util/byte_buffer.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

struct RowStyle {
    std::optional<double> height;
    bool is_grouped = false; ///< on outline level 1, which a spreadsheet can collapse
};

/// The content of a sheet's `sheetData` element, in pages. Cells must come in row-major order.
class SheetRows {
public:
    struct Cell {
        std::size_t row; ///< from 0, as `field` is
        std::size_t field;
        int style_index;
    };

    explicit SheetRows(SpillStorage& storage) : storage_(&storage) {}

    /// Needed only for a row with a style, before its cells.
    void start_row(std::size_t row, const RowStyle& style);
    void add_text(const Cell& cell, std::string_view text);
    void add_number(const Cell& cell, double number);
    void add_boolean(const Cell& cell, bool value);

    /// Call once, after the last cell.
    const std::vector<SpillStorage::Page>& finish();

private:
    void start_cell(const Cell& cell);
    void end_row();

    SpillStorage* storage_;
    std::vector<SpillStorage::Page> pages_;
    ByteBuffer xml_;
    std::optional<std::size_t> open_row_;
    std::string row_number_; ///< of `open_row_`, from 1
    std::vector<std::string> column_letters_;
};

} // namespace rowcall

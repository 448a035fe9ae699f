#pragma once

#include <xlsxwriter.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "export/sheet_rows.hpp"
#include "platform/file.hpp"
#include "rowcall/output.hpp"

namespace rowcall {

/// The appearance of a cell.
struct CellStyle {
    std::string number_format = "@"; ///< text, so that a spreadsheet leaves typed values alone
    std::optional<lxw_color_t> fill;
    bool is_bold = false;
    bool is_italic = false;
    bool is_wrapped = false;
    bool is_small = false; ///< and grey

    auto operator<=>(const CellStyle&) const = default;
};

constexpr lxw_color_t header_fill = 0xDDE5F0;

/// Builds a workbook for an Output. Each sheet's cells must be written in row-major order.
///
/// libxlsxwriter writes all but the rows, which `finish` inserts: it would print and compress them
/// on one thread, at a quarter of the speed.
class WorkbookWriter {
public:
    /// `name` identifies the output in error messages.
    explicit WorkbookWriter(std::string name);

    /// Throws an Error if Excel does not allow `name`.
    lxw_worksheet* add_sheet(const std::string& name);
    lxw_format* get_format(const CellStyle& style);
    void set_column(lxw_worksheet* sheet, std::size_t field, double width, const CellStyle& style);
    /// Call before the row's cells.
    void start_row(lxw_worksheet* sheet, std::size_t row, const RowStyle& style);
    /// Writes a text cell, whatever `text` looks like.
    void write_text(lxw_worksheet* sheet, std::size_t row, std::size_t field, std::string_view text,
                    lxw_format* format);
    /// Writes a number cell. `text` is in canonical form, such as -1234.5.
    void write_number(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                      std::string_view text, lxw_format* format);
    void write_datetime(lxw_worksheet* sheet, std::size_t row, std::size_t field, lxw_datetime time,
                        lxw_format* format);
    void write_boolean(lxw_worksheet* sheet, std::size_t row, std::size_t field, bool value,
                       lxw_format* format);
    void write_note(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                    const std::string& text) const;
    /// Throws an Error unless `status` is success.
    void require(lxw_error status) const;
    [[noreturn]] void fail(std::string_view reason) const;

    void finish(Output& output, unsigned thread_count = 1);

private:
    /// Extends the sheet's dimension to that cell.
    SheetRows::Cell register_cell(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                  lxw_format* format) const;
    std::string name_;
    std::string temporary_directory_;
    platform::File file_;
    SpillStorage storage_;
    std::vector<SheetRows> rows_; ///< by sheet index
    std::map<CellStyle, lxw_format*> formats_;
    std::unique_ptr<lxw_workbook, decltype(&workbook_close)> book_{nullptr, &workbook_close};
};

/// Whether the library writes the number format `code` intact.
bool is_writable_number_format(std::string_view code);
/// The width of a sheet's column that shows `text`, up to a limit.
double get_column_width(std::string_view text);

} // namespace rowcall

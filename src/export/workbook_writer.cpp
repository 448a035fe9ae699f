#include "export/workbook_writer.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "export/zip_writer.hpp"
#include "input/archive/zip_archive.hpp"
#include "rowcall/error.hpp"
#include "table/limits.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// Adds a part that the library wrote. `rows` become the content of its `sheetData` element.
void add_part(ZipWriter& zip, const std::string& name, std::string_view xml,
              const SpillStorage& storage, std::span<const SpillStorage::Page> rows) {
    constexpr std::size_t page_size = 1 << 20;
    const std::size_t rows_offset = xml.find("</sheetData>");
    if (rows.empty() || rows_offset == std::string_view::npos) {
        zip.add_entry(name, xml.size() / page_size + 1,
                      [&](std::size_t page, std::string& content) {
                          content = xml.substr(page * page_size, page_size);
                      });
        return;
    }
    zip.add_entry(name, rows.size(), [&](std::size_t page, std::string& content) {
        storage.load(rows[page], content);
        content.insert(0, page == 0 ? xml.substr(0, rows_offset) : "");
        content += page + 1 == rows.size() ? xml.substr(rows_offset) : "";
    });
}

/// The library leaves a name such as RC2026 unquoted in defined names, where Excel reads it as a
/// cell reference and reports the workbook as damaged.
void quote_sheet_name(lxw_worksheet& sheet) {
    if (sheet.quoted_name[0] != '\'') {
        char* quoted = lxw_strdup(fmt::format("'{}'", sheet.quoted_name).c_str());
        if (quoted == nullptr) {
            throw std::bad_alloc();
        }
        std::free(std::exchange(sheet.quoted_name, quoted)); // NOLINT(*-no-malloc): the library's
    }
}

} // namespace

WorkbookWriter::WorkbookWriter(std::string name)
    : name_(std::move(name)),
      temporary_directory_(platform::get_temporary_directory()),
      file_(platform::File::create_named_temporary()) {
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = temporary_directory_.data();
    book_.reset(workbook_new_opt(file_.path().c_str(), &options));
    require(book_ ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
    lxw_doc_properties properties{};
    properties.created = 1'577'836'800; // a fixed day, so that equal workbooks are equal files
    require(workbook_set_properties(book_.get(), &properties));
}

void WorkbookWriter::fail(std::string_view reason) const {
    throw Error(fmt::format("cannot write {}: {}", name_, reason));
}

void WorkbookWriter::require(lxw_error status) const {
    if (status != LXW_NO_ERROR) {
        fail(lxw_strerror(status));
    }
}

lxw_worksheet* WorkbookWriter::add_sheet(const std::string& name) {
    require(workbook_validate_sheet_name(book_.get(), name.c_str()));
    lxw_worksheet* sheet = workbook_add_worksheet(book_.get(), name.c_str());
    require(sheet != nullptr ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
    require(worksheet_ignore_errors(sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576"));
    quote_sheet_name(*sheet);
    rows_.emplace_back(storage_);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
    return sheet;
}

lxw_format* WorkbookWriter::get_format(const CellStyle& style) {
    lxw_format*& format = formats_[style];
    if (format != nullptr) {
        return format;
    }
    format = workbook_add_format(book_.get());
    if (style.number_format != "General") {
        format_set_num_format(format, style.number_format.c_str());
    }
    if (style.fill) {
        format_set_bg_color(format, *style.fill);
    }
    if (style.is_bold) {
        format_set_bold(format);
    }
    if (style.is_italic) {
        format_set_italic(format);
    }
    if (style.is_wrapped) {
        format_set_text_wrap(format);
        format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    }
    if (style.is_small) {
        format_set_font_color(format, 0x595959);
        format_set_font_size(format, 9);
    }
    return format;
}

void WorkbookWriter::set_column(lxw_worksheet* sheet, std::size_t field, double width,
                                const CellStyle& style) {
    const auto column = static_cast<lxw_col_t>(field);
    require(worksheet_set_column(sheet, column, column, width, get_format(style)));
}

void WorkbookWriter::start_row(lxw_worksheet* sheet, std::size_t row, const RowStyle& style) {
    register_cell(sheet, row, 0, nullptr);
    sheet->outline_row_level |= style.is_grouped ? 1 : 0;
    rows_[sheet->index].start_row(row, style);
}

SheetRows::Cell WorkbookWriter::register_cell(lxw_worksheet* sheet, std::size_t row,
                                              std::size_t field, lxw_format* format) const {
    if (row >= max_sheet_rows || field >= max_columns) {
        fail(
            "a sheet holds at most 1,048,576 rows and 16,384 columns; use an HTML or JSON report "
            "instead");
    }
    sheet->dim_rowmin = std::min(sheet->dim_rowmin, static_cast<lxw_row_t>(row));
    sheet->dim_rowmax = std::max(sheet->dim_rowmax, static_cast<lxw_row_t>(row));
    sheet->dim_colmin = std::min(sheet->dim_colmin, static_cast<lxw_col_t>(field));
    sheet->dim_colmax = std::max(sheet->dim_colmax, static_cast<lxw_col_t>(field));
    return {row, field, format != nullptr ? lxw_format_get_xf_index(format) : 0};
}

void WorkbookWriter::write_number(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                  std::string_view text, lxw_format* format) {
    // A sheet stores a double. One that came from a sheet is restored exactly.
    rows_[sheet->index].add_number(register_cell(sheet, row, field, format),
                                   std::strtod(std::string(text).c_str(), nullptr));
}

void WorkbookWriter::write_datetime(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                    lxw_datetime time, lxw_format* format) {
    rows_[sheet->index].add_number(register_cell(sheet, row, field, format),
                                   lxw_datetime_to_excel_datetime(&time));
}

void WorkbookWriter::write_boolean(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                   bool value, lxw_format* format) {
    rows_[sheet->index].add_boolean(register_cell(sheet, row, field, format), value);
}

void WorkbookWriter::write_note(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                const std::string& text) const {
    lxw_comment_options size{};
    size.x_scale = 2.5;
    require(worksheet_write_comment_opt(sheet, static_cast<lxw_row_t>(row),
                                        static_cast<lxw_col_t>(field), text.c_str(), &size));
}

void WorkbookWriter::write_text(lxw_worksheet* sheet, std::size_t row, std::size_t field,
                                std::string_view text, lxw_format* format) {
    constexpr std::size_t max_length = 32'767;
    if (text.size() > max_length / 4 && count_characters(escape_invalid_bytes(text)) > max_length) {
        fail(
            fmt::format("the cell {}{} is over Excel's limit of 32,767 characters; use an HTML or "
                        "JSON report instead",
                        format_column_letters(field), row + 1));
    }
    rows_[sheet->index].add_text(register_cell(sheet, row, field, format), text);
}

void WorkbookWriter::finish(Output& output, unsigned thread_count) {
    // The library writes its parts to temporary files, and does not check that for errors.
    errno = 0;
    const lxw_error status = workbook_close(book_.release());
    if (platform::is_storage_full(errno)) {
        fail("there is not enough disk space for its temporary files in " + temporary_directory_);
    }
    require(status);
    std::map<std::string, std::span<const SpillStorage::Page>> pages_by_part;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        pages_by_part[fmt::format("xl/worksheets/sheet{}.xml", index + 1)] = rows_[index].finish();
    }
    const ZipArchive parts(open_file(file_.path()));
    ZipWriter zip(name_, thread_count);
    for (const auto& [key, entry] : parts.entries()) {
        add_part(zip, entry.name,
                 read_all(*parts.open(entry), static_cast<std::size_t>(entry.size)), storage_,
                 pages_by_part[key]);
    }
    zip.finish(output);
}

bool is_writable_number_format(std::string_view code) {
    return code.size() < LXW_FORMAT_FIELD_LEN && !has_control_character(code);
}

double get_column_width(std::string_view text) {
    constexpr std::size_t max_width = 40;
    return static_cast<double>(std::clamp<std::size_t>(
               get_display_width(text.substr(0, 4 * max_width)), 6, max_width)) *
               1.1 +
           3;
}

} // namespace rowcall

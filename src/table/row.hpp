#pragma once

#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "table/limits.hpp"
#include "util/byte_buffer.hpp"
#include "util/swar.hpp"
#include "value/cell.hpp"

namespace rowcall {

enum class RowKind : std::uint8_t {
    data,
    title,
    header,
    skipped,
    footer,  ///< the line that the `footer` pattern matched
    trailer, ///< any line after that one
    total,   ///< the last row, if a rule takes it for its total row
};

/// Why a row's cells cannot be trusted to be under their headers.
enum class ParseError : std::uint8_t {
    none,
    field_count,
    quote_never_closes,
    text_after_quote,
    quote_joins_too_many,
    quote_joins_rows,
};

/// One row of a file. It points into its batch, and every cell has `simd_padding` around it.
///
/// Cell i lies between the bytes at bounds[i] and bounds[i + 1]. If it starts with a quotation
/// mark, that and its last byte are not part of it, and the last byte is its CellKind. A regular
/// CSV row already looks like this, so it is never copied.
struct Row {
    enum class Form : std::uint8_t {
        in_place,
        copied_line,  ///< the text as written follows the cells
        copied_cells, ///< from a workbook: the cells' format pointers follow them
    };

    const char* text = nullptr;
    const std::uint32_t* bounds = nullptr;
    std::uint64_t number = 0; ///< as a spreadsheet counts
    std::uint64_t line = 0;   ///< as an editor counts
    std::uint32_t lines = 1;
    std::uint32_t joined_line_count = 0; ///< the lines that a stray quotation mark would take in
    std::uint16_t fields = 0;            ///< as written
    std::uint16_t stored = 0;            ///< with empty cells added up to the table's width
    Form form = Form::in_place;
    RowKind kind = RowKind::data;
    ParseError parse_error = ParseError::none;
    bool overflows : 1 = false;    ///< has content right of the table's last column
    bool hides_row : 1 = false;    ///< one of its several lines looks like data by itself
    bool unterminated : 1 = false; ///< the file ends with it, and with no line end
    bool has_odd_quote : 1 = false;
    bool is_hidden : 1 = false;
    /// Has a SUM or SUBTOTAL over its own column, or is the totals row of an Excel table.
    bool has_total_formula : 1 = false;
    bool matches_skip : 1 = false; ///< see LinePatternMatcher
    bool matches_footer : 1 = false;

    /// Whether `skip` or `footer` declares that this line is not data.
    bool is_matched_by_pattern() const {
        return kind == RowKind::footer || (matches_skip && kind != RowKind::header);
    }

    /// `field` must be below the table's width, or below `fields`.
    [[gnu::always_inline]] Cell cell(std::size_t field) const {
        const char* begin = text + bounds[field] + 1;
        const char* end = text + bounds[field + 1];
        // No branch, since most writers quote only the cells that need it.
        const std::size_t quote_size = *begin == '"' ? 1 : 0;
        static_assert(CellKind::text == CellKind{'"'});
        const auto cell_kind = static_cast<CellKind>(((end[-1] ^ '"') & (0 - quote_size)) ^ '"');
        return {{begin + quote_size, static_cast<std::size_t>(end - begin) - 2 * quote_size},
                cell_kind,
                form == Form::copied_cells ? get_format(field) : nullptr};
    }

    /// Only for the form `copied_cells`. Fields after the last one with a format store none.
    const CellFormat* get_format(std::size_t field) const {
        const CellFormat* format = nullptr;
        const std::size_t offset = bounds[stored] + 2 + field * format_size;
        if (offset + format_size < bounds[stored + 1]) {
            std::memcpy(static_cast<void*>(&format), text + offset, format_size);
        }
        return format;
    }
    static constexpr std::size_t format_size = sizeof(void*);

    /// The first field from `field` on with a stray quotation mark, or with one in unquoted text;
    /// else `fields`. Ask only if `has_odd_quote`.
    std::size_t find_next_odd_quote(std::size_t field) const;

    std::vector<Cell> cells() const;
    std::vector<std::string> texts() const;
    bool is_blank() const;
    /// Whether a cell equals `label`, ignoring case, spacing and a final colon.
    bool has_label(std::string_view label) const;
    /// The line or lines in the file; for a workbook, the cells joined by commas in `scratch`.
    std::string_view get_raw_text(std::string& scratch) const;
    std::string get_raw_text() const;
};

/// Puts together a row that is not in the file as it must be in memory.
class RowBuilder {
public:
    RowBuilder() { clear(); }

    void clear();
    std::size_t fields() const { return bounds_.size() - 1; }
    std::size_t size() const { return bounds_.back() - simd_padding; }

    /// Append a cell's content to what `open_cell` returns, then call `close_cell`.
    ByteBuffer& open_cell() { return text_ += '"'; }
    void close_cell(CellKind kind) {
        text_ += static_cast<char>(kind);
        end_cell();
    }
    void add(Cell cell) {
        if (cell.format != nullptr) {
            formats_.resize(fields());
            formats_.push_back(cell.format);
        }
        open_cell() += cell.text;
        close_cell(cell.kind);
    }

    /// Adds text that does not start with a quotation mark, as a file's unquoted cell lies.
    void add_unquoted(std::string_view text) {
        text_ += text;
        end_cell();
    }
    /// Adds empty cells until there are this many.
    void pad_to(std::size_t count);

    /// Ends the row, which has at least `width` cells from here on. `written` is its line, if any.
    /// The result is valid until the builder changes.
    Row finish(std::size_t width, std::optional<std::string_view> written);

private:
    void end_cell() {
        bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
        text_ += ',';
    }

    ByteBuffer text_;
    std::vector<std::uint32_t> bounds_;
    std::vector<const CellFormat*> formats_;
};

/// A copy of the row that lives as long as `memory`.
Row copy_row(const Row& row, std::pmr::memory_resource& memory);

} // namespace rowcall

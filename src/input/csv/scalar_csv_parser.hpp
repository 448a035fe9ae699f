#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "table/row.hpp"
#include "table/row_shape.hpp"

namespace rowcall {

struct Dialect {
    char delimiter = ',';
    bool quoting = true;
};

/// Reads one CSV row at a time, without SIMD. It defines what CSV means to rowcall; the SIMD scan
/// only finds the rows on which the two cannot differ.
///
/// The hard part is the quotation mark. A lenient reader lets one open a cell and run on to the
/// next quote, hundreds of rows later, and the result is often well-formed CSV. So a quoted cell
/// that spans lines is tested: if its lines look like rows when the quotes are taken as
/// characters, the opening quote is stray. Its line is then one damaged row, and reading goes on
/// with the next line, so nothing after it is lost or hidden.
class ScalarCsvParser {
public:
    struct ParsedRow {
        Row row;                        ///< valid until the next call
        std::size_t size;               ///< with its line end
        std::uint32_t empty_line_count; ///< see `is_empty_line`
    };

    /// With `is_header`, one joined line that reads as a row makes a quotation mark stray, since
    /// the header's own line never does.
    ScalarCsvParser(Dialect dialect, const RowShape& shape, bool is_header = false);

    /// Reads the row that starts `text`. Nothing if that needs more text, and `at_end` is false.
    std::optional<ParsedRow> read(std::string_view text, bool at_end);

private:
    struct Field {
        std::string_view content; ///< between the quotes, if quoted
        std::size_t begin = 0;
        bool quoted = false;
        std::uint32_t line_breaks = 0;
        CellKind kind = CellKind::text;
        bool has_bare_quote = false;
        std::string_view leading_padding; ///< before the opening quote
        std::string_view trailing_padding;
    };
    enum class Step : std::uint8_t { read, needs_more, stray };

    Step read_fields();
    Step read_quoted(std::size_t opening);
    void read_unquoted();
    std::size_t skip_padding(std::size_t at) const;
    bool ends_field(std::size_t at) const;
    Step record_quote_error(std::size_t field, ParseError parse_error,
                            std::uint32_t joined_line_count);
    Step try_joined_lines();
    bool joins_rows(std::size_t field);
    void reread_without_quotes();
    Row build_row();
    std::uint32_t count_empty_lines() const;

    Dialect dialect_;
    const RowShape& shape_;
    bool is_header_;

    std::string_view text_;
    bool at_end_ = false;
    std::size_t at_ = 0;
    std::vector<Field> fields_;
    Row row_state_; ///< the row's damage and flags, as far as they are known
    std::vector<Cell> line_cells_;
    std::vector<int> lines_by_way_;
    RowBuilder builder_;
};

/// Whether the line that starts `text` is one that the second count takes for empty. All blank
/// lines are, and a few that belong to rows.
bool is_empty_line(std::string_view text, char delimiter);
/// The offset of the first line end from `from` on, or the text's size.
std::size_t find_line_end(std::string_view text, std::size_t from = 0);
/// The offset after the line end at `end`, which may be a CR and an LF.
inline std::size_t skip_line_end(std::string_view text, std::size_t end) {
    const bool is_pair = end + 1 < text.size() && text[end] == '\r' && text[end + 1] == '\n';
    return std::min(text.size(), end + (is_pair ? 2 : 1));
}

} // namespace rowcall

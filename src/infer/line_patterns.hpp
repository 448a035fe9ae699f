#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "infer/column_type.hpp"
#include "infer/line_roles.hpp"

namespace rowcall {

/// A number in a line that is not a row.
struct LineFigure {
    const SampleLine* line;
    std::size_t field;
    Decimal value;
    std::string label;   ///< the text that names it; may be empty
    std::string pattern; ///< has one group, around the number
};

/// Builds regular expressions that match a line, and its counterpart in next month's file.
class LinePatternBuilder {
public:
    explicit LinePatternBuilder(const TableLayout& layout);

    /// Patterns that match `line`, from the most general to the most specific.
    std::vector<std::string> make_line_patterns(const SampleLine& line) const;
    /// Matches any line whose only filled cell is the first, and has letters and no delimiter.
    std::string make_heading_pattern() const;
    /// Matches any line whose only filled cell is in `field`, and has a letter.
    std::string make_continuation_pattern(std::size_t field) const;
    /// The numbers of `line` that `format` parses. `line_above` may hold their labels.
    std::vector<LineFigure> find_figures(const SampleLine& line, const SampleLine* line_above,
                                         const NumberFormat& format) const;
    /// The first date with an unambiguous format in `line`.
    std::optional<TitleDate> find_date(const SampleLine& line) const;

private:
    /// Matches the cells of `line` from `begin` to before `end`, each with its delimiter.
    std::string make_cells_pattern(const SampleLine& line, std::size_t begin,
                                   std::size_t end) const;
    std::string make_cell_pattern(const SampleLine& line, std::size_t field) const;
    std::string make_number_pattern(const NumberFormat& format) const;
    /// Matches what precedes the text of a cell.
    std::string make_cell_start(const SampleLine& line, std::size_t field) const;

    std::string delimiter_;       ///< escaped for a pattern
    std::string class_delimiter_; ///< escaped for a character class
    std::optional<std::size_t>
        value_field_; ///< the first field, if it has a date or number in every row
};

} // namespace rowcall

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "infer/table_layout.hpp"
#include "rowcall/decimal.hpp"
#include "value/cell.hpp"

namespace rowcall {

enum class LineRole : std::uint8_t {
    data,
    stray,        ///< a row that must fail, so its cells say nothing about the columns
    title,        ///< above the header
    heading,      ///< one cell that names a section
    continuation, ///< further text of the row above, with no date or amount
    note,         ///< any other line of text before or after the rows
    balance,      ///< an opening, closing or interim balance
    subtotal,     ///< a total that rows follow
    total,        ///< a total below the last row
};

/// A line that is kept in memory for inference.
struct SampleLine {
    std::uint64_t number = 0;  ///< the row number
    std::uint64_t ordinal = 0; ///< the index among the lines below the header that are not blank
    std::string raw_text;
    std::vector<std::string> texts;
    std::vector<CellKind> kinds;
    std::vector<CellClass> classes;
    bool has_wrong_width = false;
    bool has_stray_quote = false;
    LineRole role = LineRole::data;

    bool is_row() const { return role == LineRole::data || role == LineRole::stray; }
    /// Trimmed; empty beyond the last field.
    std::string_view get_text(std::size_t field) const;
    CellClass get_class(std::size_t field) const {
        return field < classes.size() ? classes[field] : CellClass::blank;
    }
    /// The first text cell for which `predicate` holds.
    template <class Predicate>
    std::optional<std::size_t> find_label(Predicate predicate) const {
        for (std::size_t field = 0; field < classes.size(); ++field) {
            if (classes[field] == CellClass::text && predicate(get_text(field))) {
                return field;
            }
        }
        return std::nullopt;
    }
};

/// Whether `text` has a word for a total.
bool is_total_label(std::string_view text);
/// Whether `text` has a word for a balance of any kind.
bool is_balance_label(std::string_view text);

/// Sets the `role` of each of `lines`, which are below the header and in file order. A line is a
/// row unless its label and its cells both show that it is not.
void assign_line_roles(std::span<SampleLine> lines, const TableLayout& layout);

} // namespace rowcall

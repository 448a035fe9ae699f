#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "table/cell_range.hpp"
#include "text/text.hpp"
#include "types/column.hpp"

namespace rowcall {

/// Removes the column letters from the start of `text`, and returns their number: 1 for A, 0 if
/// there are none, more than `max_columns` if there are too many.
inline std::size_t consume_column_number(std::string_view& text) {
    std::size_t number = 0;
    for (; !text.empty() && number <= max_columns; text.remove_prefix(1)) {
        const char letter = to_ascii_lower(text.front());
        if (letter < 'a' || letter > 'z') {
            break;
        }
        number = number * 26 + static_cast<std::size_t>(letter - 'a' + 1);
    }
    return number;
}

/// Removes a range such as `$B$2:B9` from the start of `text`.
std::optional<CellRange> consume_cell_range(std::string_view& text);

/// Whether `formula`, in a cell of `field`, is a SUM or SUBTOTAL over a range of that column.
bool is_column_total_formula(std::string_view formula, std::size_t field);

} // namespace rowcall

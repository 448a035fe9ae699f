#pragma once

#include <string>
#include <vector>

#include "value/total_words.hpp"

namespace rowcall {

/// What a hint needs to know about one `total-row` finding.
struct TotalRowSample {
    std::string label; ///< the cell that names the row; empty if it has none
    std::size_t label_field = 0;
    TotalWord word = TotalWord::none; ///< in `label`
    bool has_formula = false;
    std::vector<std::string> summed_columns; ///< the names of those that hold its sums
    bool is_last = false;
};

} // namespace rowcall

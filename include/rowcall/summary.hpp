#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rowcall/result.hpp"

namespace rowcall {

/// A Result in the words of the reports, for a client with its own layout. All text is escaped for
/// display, and all figures are formatted.
struct ResultSummary {
    struct Cause {
        std::string headline;        ///< "date: 76 cells are not a date in yyyy-mm-dd"
        std::string affected_amount; ///< empty if the file has no amounts
    };

    struct Table {
        std::size_t text_column_count = 1;          ///< the other columns hold figures
        std::vector<std::vector<std::string>> rows; ///< the first is the heading
    };

    std::string rejection_reason; ///< empty if the file is accepted
    std::string line_counts;      ///< empty if no table was read
    std::vector<std::string> layout_notes;
    Table excluded_lines;      ///< the first title and footer lines
    std::vector<Cause> causes; ///< in the order of `Result::causes`
    std::vector<Table> figure_tables;
    Table months; ///< has no rows without `Result::months`; the month of undated rows is empty
};

ResultSummary summarize_result(const Result& result);

} // namespace rowcall

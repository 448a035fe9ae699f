#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/typed_batch.hpp"
#include "table/table.hpp"

namespace rowcall {

/// Formats single rows as lines of CSV that mean, by themselves, what they mean in their file.
class RowFormatter {
public:
    RowFormatter(const Schema& schema, const TableReader& table);

    /// Records the values that `fill_down` columns have in rows [`begin`, `end`) of `batch`.
    void track_fill_down(const Batch& batch, std::size_t begin, std::size_t end);
    /// The line for a row whose cells are under their headers. The rows above it must have been
    /// tracked. The result is valid until the next call.
    std::string_view format_data_row(const Row& row);
    /// The same for any other row.
    std::string_view format_other_row(const Row& row);

private:
    struct FillDownColumn {
        std::size_t field;
        std::string value; ///< of the last row that had one
    };

    std::string format_cell(const Row& row, std::size_t field) const;
    std::string_view join_cells(const std::vector<std::string>& cells);

    const Schema& schema_;
    char delimiter_;
    bool has_text_lines_;
    std::vector<std::optional<ColumnIndex>> columns_by_field_;
    std::vector<FillDownColumn> fill_down_columns_;
    std::string line_;
};

} // namespace rowcall

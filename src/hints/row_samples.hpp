#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "table/batch.hpp"
#include "table/table.hpp"

namespace rowcall {

/// Keeps the cells of a few rows and lines while their batch is alive, for the hints about them.
class RowSamples {
public:
    static constexpr std::size_t max_count = 100;

    using Cells = std::vector<std::string>;
    /// The first rows of one finding group.
    struct Group {
        std::vector<Cells> rows;           ///< only for findings about a whole row
        std::vector<std::string> headings; ///< the rows that are a single line of text
    };

    explicit RowSamples(const TableReader& table) : table_(table) {}

    /// Call in file order.
    void add_batch(const Batch& batch);
    /// Call with the first `max_count` findings of a group.
    void add_finding(std::size_t group_id, const PendingFinding& finding, const Batch& batch);

    const Group& get_group(std::size_t group_id) const;
    /// The first data rows, as written.
    std::span<const std::string> get_data_lines() const { return data_lines_; }
    /// Whether row `number` is a title or footer line that the table's columns would not accept.
    bool is_foreign_line(std::uint64_t number) const;

private:
    const TableReader& table_;
    std::map<std::size_t, Group> groups_;
    std::vector<std::string> data_lines_;
    std::map<std::uint64_t, bool> fits_table_; ///< by the number of a title or footer line
};

/// The row of `batch` with this `number`; null if it is not a data row of that batch.
const Row* find_data_row(const Batch& batch, std::uint64_t number);

} // namespace rowcall

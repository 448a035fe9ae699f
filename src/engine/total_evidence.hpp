#pragma once

#include <optional>
#include <vector>

#include "engine/recent_rows.hpp"
#include "engine/running_sums.hpp"
#include "value/total_words.hpp"

namespace rowcall {

/// The cell of a row with the strongest total word.
struct TotalLabel {
    TotalWord word = TotalWord::none;
    std::size_t field = 0;
};

/// How a row's values compare with the sums of the sections that end at it.
struct SumEvidence {
    bool has_sum = false;             ///< in any number column, over two or more rows
    bool has_money_sum = false;       ///< the same in a money column
    bool has_net_money_sum = false;   ///< the same without the rows that may be totals
    bool has_only_sums = false;       ///< every amount that the row has is such a sum
    bool repeats_one_row = false;     ///< its section has a single row, with the same values
    std::vector<ColumnIndex> columns; ///< those that hold a sum
};

/// Evaluates the separate signs that a row is a total. TotalRowDetector combines them.
class TotalEvidence {
public:
    /// A row, and where it is.
    struct Subject {
        const Batch& batch;
        const Row& row;
        const RunningSums::Residues& values;
    };

    TotalEvidence(const Schema& schema, const Header& header, const RunningSums& sums,
                  const RecentRows& recent_rows);

    /// With `edges_only`, only cells of the table that pass the TotalWordFilter count. `view` is
    /// null for a line that is not data. Safe to call on any thread.
    TotalLabel find_label(const Row& row, const RowView* view, bool edges_only) const;

    /// Whether the cell at `field` is a total word beside the text of a recent row's cell.
    bool names_recent_row(const Subject& subject, std::size_t field) const;
    /// Whether the row directly above has the same text at `field`.
    bool repeats_cell_above(const Subject& subject, std::size_t field) const;

    /// Adds the comparison with the rows from `start` up to row `end_number` to `evidence`.
    void compare_sums(const Subject& subject, const RunningSums::Checkpoint& start,
                      std::uint64_t end_number, SumEvidence& evidence) const;

private:
    bool is_label_field(std::size_t field, const RowView* view) const;
    bool repeats_last_value(const Subject& subject, std::size_t field,
                            std::uint64_t end_number) const;

    const Schema& schema_;
    const RunningSums& sums_;
    const RecentRows& recent_rows_;
    std::vector<std::optional<ColumnIndex>> columns_; ///< by field
    std::optional<std::size_t> problem_field_;        ///< of a marked copy
    Type amount_type_; ///< `money`, or `decimal` in a table without money
};

} // namespace rowcall

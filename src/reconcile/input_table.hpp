#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/plan.hpp"
#include "input/open_table.hpp"
#include "reconcile/matcher.hpp"
#include "reconcile/row_formatter.hpp"
#include "reconcile/unmatched_rows.hpp"
#include "rules/batch_consumer.hpp"

namespace rowcall {

/// One of the two files, which can be read more than once.
class InputTable : private BatchConsumer {
public:
    /// The first file's rows are added to the Matcher, and the second's are matched against them.
    enum class MatchStep : std::uint8_t { add, match };

    /// `compared_columns` make a row's key. The file may lack `ignored_columns`.
    InputTable(const InputPtr& input, const Schema& schema,
               std::vector<ColumnIndex> compared_columns,
               const std::vector<std::string>& ignored_columns, ExecutionOptions execution);

    /// Stores the rows that cannot be read and, in the `match` step, those without a match. Throws
    /// an Error if the file has no table with the schema's columns.
    void read(Matcher& matcher, MatchStep step);
    /// Reads the file again, to store the rows whose number is set in `is_unmatched_row`.
    void store_rows(const std::vector<bool>& is_unmatched_row);

    const Schema& get_schema() const { return plan_.schema(); }
    const std::vector<ColumnIndex>& get_compared_columns() const { return compared_columns_; }
    /// The cell as written. `index` counts among the compared columns.
    std::string_view get_compared_cell(const UnmatchedRow& row, std::size_t index) const;
    /// The names of the schema's and the file's other columns.
    std::vector<std::string> find_uncompared_columns() const;
    /// The header as a line of CSV, if there is one, after the title lines that the schema needs.
    const std::vector<std::string>& get_head_lines() const { return head_lines_; }
    /// A result with the `skipped-row` warnings that `check` gives. `read` looks for no totals, so
    /// this reads the file again if a skipped row may be one.
    Result check_skipped_rows() const;
    Result& get_result() { return result_; }
    UnmatchedRows& get_unmatched_rows() { return unmatched_rows_; }

private:
    /// Data rows with their keys and packed cells, which are built in the parallel step.
    struct PackedRows {
        std::vector<RowView> rows;
        ByteBuffer bytes;
        std::vector<std::size_t> offsets{0}; ///< in `bytes`: of each row's key, then of its cells
    };
    struct MatchState {
        Matcher::RowIds row_ids;
        PackedRows absent_rows; ///< those that equal no row of the other file
    };

    void start(const TableReader& table) override;
    void process_batch(BatchContext& context) const override;
    void merge_batch(BatchContext& context) override;

    void append_row_key(ByteBuffer& key, RowView row) const;
    PackedRows pack_rows(std::vector<RowView> rows) const;
    void store_data_rows(const Batch& batch, const PackedRows& packed);
    void store_head_line(const Row& row);
    void store_other_row(UnmatchedRows& destination, const Row& row, std::string_view problem);
    std::uint64_t store_rows_outside_table(const FindingGroup& cause);

    InputPtr input_;
    Plan plan_;
    std::vector<ColumnIndex> compared_columns_;
    bool compares_datetimes_;
    bool has_total_rows_;
    ExecutionOptions execution_;
    Matcher* matcher_ = nullptr;
    MatchStep step_ = MatchStep::add;

    std::vector<std::optional<std::size_t>> fields_;
    std::optional<RowFormatter> formatter_;
    Result result_;
    std::vector<std::string> head_lines_;
    bool has_header_line_ = false;
    UnmatchedRows unmatched_rows_;
    UnmatchedRows non_data_rows_; ///< until the result shows which of them look like data
    ByteBuffer cells_;
};

} // namespace rowcall

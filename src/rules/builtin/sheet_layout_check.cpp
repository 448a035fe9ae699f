// Hidden rows, and cells that are merged across rows of the table.
#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

class SheetLayoutCheck : public BatchConsumer {
public:
    explicit SheetLayoutCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override { table_ = &table; }

    void merge_batch(BatchContext& context) override {
        if (!table_->find_merged_ranges) {
            return;
        }
        for (const Row& row : context.rows.batch->rows) {
            hidden_row_count_ += row.is_hidden ? 1 : 0;
            if (data_runs_.empty() || data_runs_.back().last + 1 != row.number) {
                data_runs_.push_back({row.number, row.number});
            }
            data_runs_.back().last = row.number;
        }
    }

    void finish(FindingStore& store, Result& result) override {
        result.layout.hidden_rows = hidden_row_count_;
        for (ColumnIndex column = 0; column < schema_.columns.size() && !data_runs_.empty();
             ++column) {
            const auto field = table_->header.fields[column];
            if (!field || schema_.columns[column].fill_down) {
                continue;
            }
            for (const CellRange& range : table_->find_merged_ranges(*field)) {
                if (covers_data_row(range)) {
                    store.add(
                        {.code = FindingCode::merged_cells,
                         .rejects_row = has_data_row(range.first_row, range.first_row),
                         .column = static_cast<int>(column),
                         .field = static_cast<int>(*field),
                         .row = range.first_row,
                         .line = range.first_row,
                         .detail = fmt::format(
                             "The cells {}{}:{}{} are merged, so only the first holds the value.",
                             format_column_letters(range.first_field), range.first_row,
                             format_column_letters(range.last_field), range.last_row)});
                }
            }
        }
    }

private:
    /// Consecutive data rows, by their numbers.
    struct RowRun {
        std::uint64_t first;
        std::uint64_t last;
    };

    bool has_data_row(std::uint64_t first, std::uint64_t last) const {
        const auto run = std::ranges::lower_bound(data_runs_, first, {}, &RowRun::last);
        return run != data_runs_.end() && run->first <= last;
    }

    bool covers_data_row(const CellRange& range) const {
        return has_data_row(range.first_row + 1, range.last_row);
    }

    const Schema& schema_;
    const TableReader* table_ = nullptr;
    std::uint64_t hidden_row_count_ = 0;
    std::vector<RowRun> data_runs_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_sheet_layout_check(const Schema& schema) {
    return std::make_unique<SheetLayoutCheck>(schema);
}

} // namespace rowcall

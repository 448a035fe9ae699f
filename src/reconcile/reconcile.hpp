#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/open_table.hpp"
#include "reconcile/changed_rows.hpp"
#include "reconcile/tally_pair.hpp"
#include "reconcile/unmatched_rows.hpp"
#include "rowcall/reconcile.hpp"
#include "util/buffered_writer.hpp"

namespace rowcall {

struct Reconciliation {
    struct FileSummary {
        Result result;                ///< without its tallies
        UnmatchedRows unmatched_rows; ///< those that the other file lacks
        Totals unmatched_totals;
        Result skipped_row_result; ///< see InputTable::check_skipped_rows

        /// Visits the lines that look like data but match `skip` or `footer`.
        void for_each_skipped_row(const Result::FindingVisitor& visit) const;
    };

    FileSummary source;
    FileSummary imported;
    std::vector<std::string> source_head_lines; ///< see InputTable::get_head_lines
    FileOptions source_file_options;
    ChangedRows changed;
    std::vector<std::string> uncompared_columns;
    std::vector<TallyPair> tallies;
    std::optional<TallyPair> months;

    bool is_equal() const {
        return source.unmatched_rows.size() + imported.unmatched_rows.size() + changed.size() == 0;
    }
};

/// See FileComparison.
Reconciliation reconcile(const ReconcileInput& source_file, const ReconcileInput& imported_file,
                         const ReconcileOptions& options, const ExecutionOptions& execution);

void print_as_text(const Reconciliation& reconciliation, BufferedWriter& out);
void print_as_json(const Reconciliation& reconciliation, BufferedWriter& out);
void write_missing_rows(const Reconciliation& reconciliation, BufferedWriter& out);

} // namespace rowcall

#include "engine/batch_checker.hpp"

#include <algorithm>

#include "engine/control_bytes.hpp"

namespace rowcall {

BatchChecker::BatchChecker(const Plan& plan, const TableReader& table,
                           std::span<BatchConsumer* const> consumers, FindingStore& store)
    : plan_(plan),
      table_(table),
      consumers_(consumers),
      merge_sections_(consumers.size()),
      store_(store),
      non_data_row_detector_(plan.schema(), table.header),
      total_rows_(plan.schema(), table.header),
      shifted_columns_(plan.schema(), table.header),
      row_samples_(table),
      filled_down_(plan.columns().size()) {}

BatchWorker BatchChecker::make_worker() {
    return [this, converter = std::make_shared<ColumnConverter>(plan_, table_),
            findings = PendingFindings()](Batch& batch) mutable {
        findings.clear();
        check(batch, *converter, findings);
    };
}

void BatchChecker::check(Batch& batch, ColumnConverter& converter, PendingFindings& findings) {
    TypedBatch& rows = converter.read(batch);
    if (table_.preamble.header_joined_line_count > 0) {
        add_header_quote_finding(batch, table_, findings);
    }
    add_row_findings(rows, converter, findings);
    if (!batch.is_clean_utf8 && table_.header.found > 0) {
        add_control_byte_findings(rows, table_.header, findings);
        name_control_bytes(findings);
    }
    run_consumers(rows, findings);
    ordered_section_.run_in_order(batch.sequence_number,
                                  [&] { commit(rows, converter, findings); });
}

/// Each consumer has its own section, so that different consumers merge concurrently.
void BatchChecker::run_consumers(const TypedBatch& rows, PendingFindings& findings) {
    std::vector<BatchContext> contexts(consumers_.size(), {rows, findings});
    for (std::size_t index = 0; index < consumers_.size(); ++index) {
        consumers_[index]->process_batch(contexts[index]);
    }
    for (std::size_t index = 0; index < consumers_.size(); ++index) {
        merge_sections_[index].run_in_order(
            rows.sequence_number(), [&] { consumers_[index]->merge_batch(contexts[index]); });
    }
}

/// Excludes the totals from `rows`, and warns of the skipped lines that are none.
void BatchChecker::detect_totals(TypedBatch& rows, const ColumnConverter& converter,
                                 std::span<const std::uint32_t> bad_rows,
                                 PendingFindings& findings) {
    std::vector<std::uint64_t> skipped_totals;
    if (plan_.schema().file.has_total_rows) {
        std::vector<std::uint32_t> candidate_rows = converter.labelled_rows();
        candidate_rows.append_range(converter.damaged_rows());
        auto candidates = total_rows_.prepare(rows, std::move(candidate_rows));
        total_section_.run_in_order(rows.sequence_number(), [&] {
            skipped_totals = total_rows_.detect(rows, std::move(candidates), bad_rows, findings);
        });
    }
    non_data_row_detector_.add_skipped_row_findings(*rows.batch, table_, skipped_totals, findings);
}

void BatchChecker::add_row_findings(TypedBatch& rows, ColumnConverter& converter,
                                    PendingFindings& findings) {
    const bool has_header =
        table_.header.found > 0; // without one, every row is wrong for that one reason
    std::vector<std::uint32_t> bad_rows = converter.damaged_rows();
    std::ranges::transform(converter.bad_cells(), std::back_inserter(bad_rows), &BadCell::row);
    std::ranges::sort(bad_rows);
    bad_rows.erase(std::unique(bad_rows.begin(), bad_rows.end()), bad_rows.end());
    if (has_header) {
        non_data_row_detector_.find(rows, bad_rows, findings);
        detect_totals(rows, converter, bad_rows, findings);
    }

    for (const std::uint32_t index : converter.get_irregular_rows()) {
        if (has_header && rows.is_excluded[index] == 0) {
            add_parse_findings(RowView(rows, index), table_, findings);
        }
    }
    for (const BadCell& cell : converter.bad_cells()) {
        if (rows.is_excluded[cell.row] == 0) {
            RowView(rows, cell.row)
                .populate_finding(findings.emplace_back(cell.code, cell.severity), cell.column);
        }
    }
}

void BatchChecker::commit(const TypedBatch& rows, ColumnConverter& converter,
                          const PendingFindings& findings) {
    for (const PendingFinding& finding : findings) {
        const std::size_t cause = store_.add(finding);
        if (store_.summary(cause).count <= hint_sample_size) {
            shifted_columns_.add_finding(cause, finding, *rows.batch, converter);
        }
        if (store_.summary(cause).count <= RowSamples::max_count) {
            row_samples_.add_finding(cause, finding, *rows.batch);
        }
    }
    row_samples_.add_batch(*rows.batch);
    for (const Row& non_data_row : rows.batch->non_data_rows) {
        if (non_data_row.kind == RowKind::skipped) {
            store_.add_skipped(non_data_row.line, non_data_row.get_raw_text());
        }
    }
    rows_ += rows.size();
    for (ColumnIndex column = 0; column < converter.filled_down().size(); ++column) {
        filled_down_[column] += converter.filled_down()[column];
    }
}

void BatchChecker::finish(Result& result) const {
    result.rows.in_file = rows_; // those that were really checked
    for (ColumnIndex column = 0; column < filled_down_.size(); ++column) {
        if (plan_.schema().columns[column].fill_down) {
            result.filled_down.push_back(
                {plan_.schema().columns[column].name, filled_down_[column]});
        }
    }
}

} // namespace rowcall

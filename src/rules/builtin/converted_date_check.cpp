// A date cell among other values of a text column is a code that a spreadsheet took for a date.
#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

class ConvertedDateCheck : public BatchConsumer {
public:
    explicit ConvertedDateCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override {
        for (ColumnIndex index = 0; index < schema_.columns.size() && table.format.has_typed_cells;
             ++index) {
            const Column& column = schema_.columns[index];
            if (column.type() == Type::text && !column.allows(FindingCode::mangled_id) &&
                table.header.fields[index]) {
                columns_.push_back(index);
            }
        }
        evidence_.resize(columns_.size());
    }

    void process_batch(BatchContext& context) const override {
        if (columns_.empty()) {
            return;
        }
        const TypedBatch& rows = context.rows;
        auto& evidence = context.state.emplace<std::vector<BatchEvidence>>(columns_.size());
        for (std::size_t position = 0; position < columns_.size(); ++position) {
            const ColumnArray& values = rows.columns[columns_[position]];
            for (std::size_t index = 0; index < rows.size(); ++index) {
                if (!values.has_value(index)) {
                    continue;
                }
                const Cell cell = rows.batch->rows[index].cell(*values.field);
                if (cell.kind != CellKind::date) {
                    evidence[position].has_other_value |= !cell.text.empty();
                } else if (values.states[index] == CellState::valid) {
                    evidence[position].date_rows.push_back(index);
                }
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        for (std::size_t position = 0; position < columns_.size(); ++position) {
            const BatchEvidence& batch = context.get_state<std::vector<BatchEvidence>>()[position];
            ColumnEvidence& column = evidence_[position];
            column.has_other_value |= batch.has_other_value;
            for (const std::size_t index : batch.date_rows) {
                if (!column.has_other_value && column.deferred.size() == max_deferred_findings) {
                    ++column.unlisted_count;
                    continue;
                }
                PendingFinding finding =
                    RowView(context.rows, index)
                        .make_finding(FindingCode::mangled_id, columns_[position]);
                finding.detail =
                    "This is a date cell among other values: the spreadsheet took what was typed "
                    "for a date.";
                (column.has_other_value ? context.findings : column.deferred)
                    .push_back(std::move(finding));
            }
        }
    }

    void finish(FindingStore& store, Result& /*result*/) override {
        for (ColumnEvidence& column : evidence_) {
            if (!column.has_other_value) {
                continue;
            }
            if (column.unlisted_count > 0) {
                column.deferred.back().detail += fmt::format(
                    " So are {} below it.", format_count(column.unlisted_count, "unlisted cell"));
            }
            std::ranges::for_each(column.deferred,
                                  [&](const PendingFinding& finding) { store.add(finding); });
        }
    }

private:
    /// Bounds the memory that a whole column of dates, which is valid, takes.
    static constexpr std::size_t max_deferred_findings = 1000;

    struct BatchEvidence {
        bool has_other_value = false;
        std::vector<std::size_t> date_rows;
    };
    struct ColumnEvidence {
        bool has_other_value = false;
        PendingFindings deferred; ///< for the dates above the first other value
        std::uint64_t unlisted_count = 0;
    };

    const Schema& schema_;
    std::vector<ColumnIndex> columns_;
    std::vector<ColumnEvidence> evidence_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_converted_date_check(const Schema& schema) {
    return std::make_unique<ConvertedDateCheck>(schema);
}

} // namespace rowcall

// All of these columns are filled, or none is.
#include <fmt/format.h>

#include "rules/registry.hpp"

namespace rowcall {
namespace {

class TogetherRule : public Rule {
public:
    TogetherRule(const RuleContext& context, const std::vector<ColumnIndex>& columns)
        : Rule(context), columns_(columns) {}

private:
    static bool is_filled(RowView row, ColumnIndex column) {
        return row.is_known(column) && !row.is_blank(column);
    }

    void check_rows(RuleBatch& batch) const override {
        for_each_row(batch, [&](RowView row) {
            std::size_t filled_count = 0;
            std::size_t blank_count = 0;
            std::size_t absent_count = 0;
            for (const ColumnIndex column : columns_) {
                filled_count += is_filled(row, column) ? 1 : 0;
                blank_count += row.is_blank(column) ? 1 : 0;
                absent_count += row.state(column) == CellState::absent ? 1 : 0;
            }
            if (filled_count > 0 && blank_count + absent_count > 0) {
                batch.findings.push_back(
                    tag_finding(row.make_finding(FindingCode::together), describe_cells(row)));
                return RowOutcome::checked;
            }
            if (!row.is_condition_known() ||
                filled_count + blank_count + absent_count < columns_.size()) {
                return RowOutcome::unchecked;
            }
            return absent_count == columns_.size() ? RowOutcome::skipped : RowOutcome::checked;
        });
    }

    std::string describe_cells(RowView row) const {
        std::vector<ColumnIndex> filled;
        std::vector<ColumnIndex> empty;
        for (const ColumnIndex column : columns_) {
            if (row.state(column) != CellState::parse_failed) {
                (is_filled(row, column) ? filled : empty).push_back(column);
            }
        }
        return fmt::format("The row has {}, but lacks {}.", schema().join_names(filled),
                           schema().join_names(empty));
    }

    const std::vector<ColumnIndex>& columns_;
};

} // namespace

RuleSpec parse_together_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"columns"});
    const std::vector<ColumnIndex> columns = parser.get_columns("columns");
    if (columns.size() < 2) {
        parser.node.get_required("columns").fail("a together rule needs at least two columns");
    }
    spec.label = parser.schema.join_names(columns) + " filled together";
    spec.make_rule = make_rule_factory<TogetherRule>(columns);
    return spec;
}

} // namespace rowcall

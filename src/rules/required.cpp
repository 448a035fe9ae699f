// These columns are not blank in the rows that `when` selects.
#include <algorithm>

#include "rules/registry.hpp"

namespace rowcall {
namespace {

struct RequiredOptions {
    std::vector<ColumnIndex> columns;
};

class RequiredRule : public Rule {
public:
    RequiredRule(const RuleContext& context, const RequiredOptions& options)
        : Rule(context), columns_(options.columns) {}

    void start(const TableReader& table) override { // findings must be in file order
        std::ranges::sort(columns_, {},
                          [&](ColumnIndex column) { return table.header.fields[column]; });
    }

private:
    void check_rows(RuleBatch& batch) const override {
        for_each_row(batch, [&](RowView row) {
            RowOutcome outcome = RowOutcome::checked;
            for (const ColumnIndex column : columns_) {
                // A row is unchecked if the cell of `when` is unreadable, the column is absent, or
                // the row's cells may have shifted. A rule that needs a value tests `is_known`.
                if (row.is_blank(column) && row.is_condition_known()) {
                    batch.findings.push_back(
                        tag_finding(row.make_finding(FindingCode::missing_value, column)));
                } else if (row.is_blank(column) || row.state(column) == CellState::absent ||
                           row.source().parse_error != ParseError::none) {
                    outcome = RowOutcome::unchecked;
                }
            }
            return outcome;
        });
    }

    std::vector<ColumnIndex> columns_;
};

} // namespace

RuleSpec parse_required_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"columns"});
    const RequiredOptions options{parser.get_columns("columns")};
    spec.label = parser.schema.join_names(options.columns) + " required";
    spec.make_rule = make_rule_factory<RequiredRule>(options);
    return spec;
}

} // namespace rowcall

// Exactly one of these columns is neither blank nor zero.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "rules/registry.hpp"

namespace rowcall {
namespace {

struct OneOfOptions {
    std::vector<ColumnIndex> columns;
    bool allows_none = false;
};

class OneOfRule : public Rule {
public:
    OneOfRule(const RuleContext& context, const OneOfOptions& options)
        : Rule(context), columns_(options.columns), allows_none_(options.allows_none) {}

private:
    void check_rows(RuleBatch& batch) const override {
        const TypedBatch& rows = batch.rows;
        for_each_row(batch, [&](RowView row) {
            const auto is_filled = [&](ColumnIndex column) {
                const ColumnArray& values = rows.columns[column];
                return values.has_value(row.index()) &
                       (values.type == Type::text || is_date(values.type) ||
                        values.units[row.index()] != 0);
            };
            const auto filled = std::ranges::count_if(columns_, is_filled);
            if (!row.is_condition_known() || (filled < 2 && !row.are_known(columns_))) {
                return RowOutcome::unchecked;
            }
            if (filled > 1 || (filled == 0 && !allows_none_)) {
                const auto filled_columns =
                    columns_ | std::views::filter(is_filled) | std::ranges::to<std::vector>();
                batch.findings.push_back(tag_finding(
                    row.make_finding(FindingCode::one_of),
                    filled == 0
                        ? fmt::format("None of {} is filled.", schema().join_names(columns_))
                        : fmt::format("Each of {} is filled.",
                                      schema().join_names(filled_columns))));
            }
            return RowOutcome::checked;
        });
    }

    std::vector<ColumnIndex> columns_;
    bool allows_none_;
};

} // namespace

RuleSpec parse_one_of_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"columns", "allow_none"});
    const OneOfOptions options{parser.get_columns("columns"),
                               parser.node.get_bool_or("allow_none", false)};
    if (options.columns.size() < 2) {
        parser.node.get_required("columns").fail("a one-of rule needs at least two columns");
    }
    spec.label = "one of " + parser.schema.join_names(options.columns);
    spec.make_rule = make_rule_factory<OneOfRule>(options);
    return spec;
}

} // namespace rowcall

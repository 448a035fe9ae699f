// The last row holds the sums of the rows above it.
#include <algorithm>
#include <memory_resource>

#include <fmt/format.h>

#include "rules/control.hpp"
#include "rules/registry.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/total_words.hpp"

namespace rowcall {
namespace {

class TotalRule : public ControlRule {
public:
    TotalRule(const RuleContext& context, const std::vector<ColumnIndex>& columns)
        : ControlRule(context), label_(*spec().total_row_label) {
        add_summed_columns(columns);
    }

private:
    void add_non_data_row(const Row& non_data_row) override {
        if (non_data_row.kind == RowKind::total && non_data_row.has_label(label_)) {
            row_ = copy_row(non_data_row, memory_);
        }
    }

    void report_final_findings(FindingStore& store) override {
        if (!row_) {
            store.add(tag_finding({.code = FindingCode::missing_total},
                                  fmt::format("The last row has no cell {}.", quote_text(label_))));
        } else if (row_->parse_error != ParseError::none &&
                   (row_->parse_error != ParseError::field_count ||
                    row_->fields > header().width())) {
            store.add(tag_finding(make_line_finding(*row_, FindingCode::field_count),
                                  "The total row's figures are not under the header's columns."));
        } else {
            std::vector<Sum> by_field = sums();
            std::ranges::sort(by_field, {},
                              [&](const Sum& sum) { return header().fields[sum.column]; });
            std::ranges::for_each(by_field,
                                  [&](const Sum& sum) { compare_figure(store, *row_, sum); });
        }
    }

    void compare_figure(FindingStore& store, const Row& row, const Sum& sum) {
        const Column& column = schema().columns[sum.column];
        const auto field = header().fields[sum.column];
        const Cell cell = field ? row.cell(*field) : Cell{};
        const PendingFinding location{.code = FindingCode::bad_number,
                                      .column = static_cast<int>(sum.column),
                                      .field = static_cast<int>(field.value_or(0)),
                                      .row = row.number,
                                      .line = row.line,
                                      .value = std::string(cell.text)};
        const bool is_blank =
            trim(cell.text).empty() || std::ranges::contains(column.blank_values, trim(cell.text));
        if (const auto figure = is_blank ? Decimal{} : read_figure(cell, column)) {
            compare(store, location, "The total row says",
                    is_marked_negative(row, column) ? -*figure : *figure, "the rows add up to",
                    field ? sum.value : std::nullopt);
        } else {
            store.add(tag_finding(location,
                                  "The total row's figure is not a number in the column's form."));
        }
    }

    bool is_marked_negative(const Row& row, const Column& column) const {
        const auto field = column.sign ? header().fields[column.sign->column] : std::nullopt;
        return field && std::ranges::count(
                            column.sign->negative_keys,
                            make_declared_key(trim(row.cell(*field).text),
                                              schema().columns[column.sign->column].format)) > 0;
    }

    std::string label_;

    std::pmr::monotonic_buffer_resource memory_;
    std::optional<Row> row_;
};

} // namespace

RuleSpec parse_total_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"label", "columns"});
    const ConfigNode& label = parser.node.get_required("label");
    spec.total_row_label = label.text();
    const std::vector<ColumnIndex> columns = parser.get_columns("columns", ColumnKind::number);
    if (normalize_label(label.value).empty()) {
        label.fail("label cannot be empty");
    }
    for (const Column& column : parser.schema.columns) {
        if (std::ranges::contains(column.values, normalize_label(label.value), normalize_label)) {
            label.fail(
                fmt::format("the label {} is also among the values of {}, so a real last row would "
                            "be taken for "
                            "the total. Remove it there, or use another label",
                            quote_text(label.value), quote_text(column.name)));
        }
    }
    spec.label = "total of " + parser.schema.join_names(columns);
    spec.make_rule = make_rule_factory<TotalRule>(columns);
    return spec;
}

} // namespace rowcall

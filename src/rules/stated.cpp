// A line beside the table states the number of rows, or a sum.
#include <fmt/format.h>

#include "rules/control.hpp"
#include "rules/registry.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

struct StatedOptions {
    Pattern figure;
    std::optional<Pattern> opening;
    std::vector<ColumnIndex> columns; ///< the one to add, and the one to subtract
};

Pattern parse_figure_pattern(const ConfigNode& node) {
    Pattern pattern = node.pattern();
    if (pattern.group_count() != 1) {
        node.fail(node.key +
                  R"( needs exactly one group in brackets, around the figure: 'Records: (\d+)')");
    }
    return pattern;
}

class StatedRule : public ControlRule {
public:
    StatedRule(const RuleContext& context, const StatedOptions& options)
        : ControlRule(context), figure_{options.figure}, columns_(options.columns) {
        if (options.opening) {
            opening_ = {*options.opening};
        }
        add_summed_columns(columns_);
    }

private:
    /// A figure, and each line that states it.
    struct Statement {
        Pattern pattern;
        PendingFindings locations;
        std::vector<std::optional<Decimal>> figures;
    };

    std::optional<Decimal> parse_figure(std::string_view text, const Row& non_data_row) const {
        if (columns_.empty()) { // a count has no decimals, so any separator in it can only group
            for (const char* separator : {",", ".", " ", "'"}) {
                if (const auto count = parse_number(
                        trim(text), {.decimal = "\n", .grouping = separator, .negative = {}})) {
                    return count;
                }
            }
            return std::nullopt;
        }
        Cell figure{text};
        for (const Cell& cell :
             non_data_row.cells()) { // a workbook's number is not in the column's form
            figure = cell.kind == CellKind::number && cell.text == text ? cell : figure;
        }
        return read_figure(figure, schema().columns[columns_[0]]);
    }

    void add_non_data_row(const Row& non_data_row) override {
        const std::string line = non_data_row.get_raw_text();
        for (Statement* statement : {&figure_, opening_ ? &*opening_ : nullptr}) {
            const auto text =
                statement != nullptr ? statement->pattern.capture(line) : std::nullopt;
            const auto figure = text ? parse_figure(*text, non_data_row) : std::nullopt;
            if (text && (statement->figures.empty() ||
                         figure != statement->figures.back())) { // every page may repeat it
                statement->figures.push_back(figure);
                statement->locations.push_back(
                    make_line_finding(non_data_row, FindingCode::total_mismatch));
                statement->locations.back().value = std::string(*text);
                statement->locations.back().column =
                    columns_.empty() ? PendingFinding::none : static_cast<int>(columns_[0]);
            }
        }
    }

    bool is_usable(const Statement& statement, FindingStore& store) const {
        if (statement.locations.empty()) {
            store.add(tag_finding({.code = FindingCode::missing_total},
                                  fmt::format("No title, skipped or footer line matches {}.",
                                              quote_text(statement.pattern.source()))));
        }
        for (std::size_t i = 0; i < statement.locations.size(); ++i) {
            if (!statement.figures[i]) {
                store.add(tag_finding(statement.locations[i],
                                      "The stated figure is not a number in the declared form."));
                return false;
            }
        }
        return !statement.locations.empty();
    }

    void report_final_findings(FindingStore& store) override {
        const bool has_opening = !opening_ || is_usable(*opening_, store);
        if (!is_usable(figure_, store) || !has_opening) {
            return;
        }
        Sum found{.value = columns_.empty() ? row_count() : sums()[0].value};
        if (columns_.size() > 1) {
            found.add(sums()[1].value ? std::optional(-*sums()[1].value) : std::nullopt);
        }
        if (opening_) {
            found.add(opening_->figures.front());
        }
        const char* sum_is =
            opening_ ? "the opening figure and the rows add up to" : "the rows add up to";
        for (std::size_t i = 0; i < (found.value ? figure_.locations.size() : 1); ++i) {
            compare(store, figure_.locations[i], "The file states",
                    figure_.figures[i].value_or(Decimal{}),
                    columns_.empty() ? "the number of rows is" : sum_is, found.value);
        }
    }

    Statement figure_;
    std::optional<Statement> opening_;
    std::vector<ColumnIndex> columns_; ///< the one to add, and the one to subtract
};

} // namespace

RuleSpec parse_stated_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"pattern", "column", "subtract", "opening"});
    const ConfigNode& node = parser.node;
    StatedOptions options{parse_figure_pattern(node.get_required("pattern"))};
    spec.declared_lines = {options.figure};
    spec.label = "stated number of rows";
    if (node.find("column") != nullptr || node.find("subtract") != nullptr ||
        node.find("opening") != nullptr) {
        options.columns = {parser.get_column("column", ColumnKind::number)};
        spec.label = "stated sum of " + parser.schema.join_names(options.columns);
    }
    if (node.find("subtract") != nullptr) {
        options.columns.push_back(parser.get_column("subtract", ColumnKind::number));
    }
    if (const ConfigNode* opening = node.find("opening")) {
        options.opening = spec.declared_lines.emplace_back(parse_figure_pattern(*opening));
    }
    spec.make_rule = make_rule_factory<StatedRule>(std::move(options));
    return spec;
}

} // namespace rowcall

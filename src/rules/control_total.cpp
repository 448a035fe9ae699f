#include "rules/control_total.hpp"

#include <fmt/format.h>

#include "rules/control.hpp"
#include "rules/series_context.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

struct ControlTotalOptions {
    Decimal expected;
    std::string subject = "number of rows";
    std::optional<ColumnIndex> column;
    std::optional<std::string> key; ///< of the value whose rows are counted
};

ControlTotalOptions resolve_control_total(const Schema& schema, const ControlTotal& total) {
    ControlTotalOptions options{total.figure};
    if (!total.column) {
        return options;
    }
    const ConfigNode option{.location = total.value ? "--expect-count" : "--expect-total"};
    options.column = schema.get_column_index(*total.column, option);
    const Column& column = schema.columns[*options.column];
    if (total.value) {
        options.key = total.value->empty() ? std::string(1, blank_key)
                                           : make_declared_key(*total.value, column.format);
        if (!options.key) {
            option.fail(fmt::format("{} is not of the type of {}", quote_text(*total.value),
                                    quote_text(column.name)));
        }
        options.subject =
            fmt::format("number of rows with {} {}", column.name, quote_text(*total.value));
    } else if (is_number(column.type())) {
        options.subject = "sum of " + column.name;
    } else {
        option.fail(fmt::format("{} is not a column of numbers", quote_text(column.name)));
    }
    return options;
}

/// The figure of one file, or of all files of a series.
class ControlFigure : public SeriesState {
public:
    ControlFigure(ControlTotalOptions options, int rule_index)
        : options_(std::move(options)), rule_index_(rule_index) {}

    void mark_column_absent() { is_absent_ = true; }
    void add(const std::optional<Decimal>& amount) { actual_.add(amount); }

    void finish(FindingStore& store, Result& result) override {
        const auto& [expected, subject, column, key] = options_;
        const auto actual = column ? actual_.value : Decimal{result.rows.in_file};
        PendingFinding location{.code = FindingCode::total_mismatch,
                                .column = column ? static_cast<int>(*column) : PendingFinding::none,
                                .rule = rule_index_};
        if (is_absent_) {
            location.detail = fmt::format("Expected {}, but the file lacks that column.",
                                          expected.to_grouped_string());
            store.add(location);
        } else if (!actual) {
            location.code = FindingCode::not_checked;
            location.severity = Severity::warning;
            location.detail =
                fmt::format("The {} could not be checked, because a cell is unreadable.", subject);
            store.add(location);
        } else if (auto finding = find_mismatch(location, "Expected", expected,
                                                fmt::format("the {} is", subject), *actual)) {
            if (!column || key) {
                finding->amount.reset(); // a number of rows is not money
            }
            store.add(*finding);
        }
        result.rules.push_back(
            {.rule = "expected " + subject, .rows = result.rows.in_file, .number = rule_index_});
    }

private:
    ControlTotalOptions options_;
    int rule_index_;
    bool is_absent_ = false;
    Sum actual_;
};

class ControlTotalCheck : public BatchConsumer {
public:
    ControlTotalCheck(const RuleContext& context, const ControlTotalOptions& options)
        : column_(options.column),
          key_(options.key),
          own_figure_(options, context.index),
          figure_(context.series != nullptr ? context.series->get_state<ControlFigure>(
                                                  context.index, options, context.index)
                                            : own_figure_) {}

    void start(const TableReader& table) override {
        if (column_ && !table.header.fields[*column_]) {
            figure_.mark_column_absent();
        }
    }

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        Sum& sum = context.state.emplace<Sum>(column_.value_or(0));
        ByteBuffer key;
        for (std::size_t index = 0; column_ && index < rows.size(); ++index) {
            const RowView row(rows, index);
            if (key_) {
                key.clear();
                row.append_key(key, *column_);
                sum.add(Decimal{key.view() == key_ ? 1 : 0});
            } else {
                sum.add(row);
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        figure_.add(context.get_state<Sum>().value);
    }

    void finish(FindingStore& store, Result& result) override {
        if (&figure_ == &own_figure_) {
            figure_.finish(store, result);
        }
    }

private:
    std::optional<ColumnIndex> column_;
    std::optional<std::string> key_;
    ControlFigure own_figure_;
    ControlFigure& figure_;
};

} // namespace

RuleSpec make_control_total_spec(const Schema& schema, const ControlTotal& control_total) {
    return {.make_rule =
                make_rule_factory<ControlTotalCheck>(resolve_control_total(schema, control_total))};
}

} // namespace rowcall

#include "engine/reference_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/check_file.hpp"
#include "loader/output_mapping.hpp"
#include "rules/keyed_rows.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

class KeyCollector : public BatchConsumer {
public:
    std::shared_ptr<KeySet> keys = std::make_shared<KeySet>();

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        KeyedRows& keyed = context.state.emplace<KeyedRows>(rows);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (rows.columns.front().has_value(index)) {
                RowView(rows, index).append_key(keyed.key(), 0);
                keyed.add({rows, index});
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        context.get_state<KeyedRows>().for_each(
            *keys, [&](RowView, HashedKey key) { keys->insert(key, true); });
    }
};

void read_reference(std::string_view role, const InputPtr& input, Schema schema,
                    const ExecutionOptions& execution, BatchConsumer& consumer,
                    std::initializer_list<FindingCode> ignored_codes) {
    const Plan plan(std::move(schema), {});
    const Result result = check_file(plan, input, execution, {&consumer});
    for (const FindingGroup& cause : result.causes) {
        if (cause.severity == Severity::error &&
            !std::ranges::contains(ignored_codes, cause.code)) {
            throw Error(fmt::format("the {} {} cannot be used: {}", role, input->get_name(),
                                    describe_first(result, cause)));
        }
    }
}

} // namespace

std::string describe_first(const Result& result, const FindingGroup& cause) {
    std::string text;
    result.store->read({&cause, 1}, [&](const Finding& finding) {
        text = fmt::format("{}{}{}{} [{}]",
                           finding.row == 0 ? "" : fmt::format("row {}, ", finding.row),
                           finding.column ? fmt::format("{}: ", *finding.column) : "",
                           finding.value ? quote_text(*finding.value) + ": " : "",
                           finding.message(), get_name(cause.code));
        return false;
    });
    return text;
}

Schema remove_constraints(Schema schema, std::initializer_list<std::string_view> kept_kinds) {
    for (Column& column : schema.columns) {
        column.min = column.max = std::nullopt;
        column.min_length = column.max_length = std::nullopt;
        column.pattern.reset();
    }
    std::erase_if(schema.rules, [&](const RuleSpec& rule) {
        return !std::ranges::contains(kept_kinds, rule.kind);
    });
    for (RuleSpec& rule : schema.rules) {
        rule.when.reset();
    }
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const auto signs_by_it = [&](const Column& other) {
            return other.sign && other.sign->column == index;
        };
        if (schema.columns[index].is_closed() &&
            std::ranges::none_of(schema.columns, signs_by_it)) {
            schema.columns[index].values.clear();
        }
        schema.columns[index].lookup.reset();
    }
    schema.file.has_total_rows = false;
    schema.file.extra_columns = schema.file.extra_columns == ExtraColumns::reject
                                    ? ExtraColumns::warn
                                    : schema.file.extra_columns;
    schema.file.min_rows = 0;
    ExactLayout& layout = schema.file.exact;
    layout = {.delimiters = layout.delimiters,
              .title = layout.title,
              .match_columns = layout.match_columns == ColumnMatch::position ? ColumnMatch::position
                                                                             : ColumnMatch::name};
    return schema;
}

namespace {

std::shared_ptr<const KeySet> read_master_list(const Column& column, const Lookup& lookup,
                                               const InputPtr& input,
                                               const ExecutionOptions& execution) {
    Column listed{.name = lookup.column, .format = column.format, .blank = true, .raw = column.raw};
    if (is_date(column.type())) {
        listed.format.dates.push_back(column.type() == Type::date ? DateFormat::iso_date()
                                                                  : DateFormat::iso_datetime());
    }
    Schema schema{.file = {.encoding = lookup.encoding,
                           .sheet = lookup.sheet,
                           .extra_columns = ExtraColumns::warn,
                           .has_total_rows = false},
                  .columns = {std::move(listed)}};
    KeyCollector consumer;
    // With one column to go by, any title reads as a row; and a code left out can only reject.
    read_reference("master list", input, std::move(schema), execution, consumer,
                   {FindingCode::row_outside_table, FindingCode::sample_row});
    return consumer.keys;
}

std::shared_ptr<const Baseline> read_baseline(const InputPtr& input, const Schema& schema,
                                              const RuleSpec& rule,
                                              const ExecutionOptions& execution) {
    std::vector<ColumnIndex> needed = rule.baseline->key_columns;
    needed.push_back(rule.baseline->value_column);
    if (rule.when) {
        needed.push_back(rule.when->column);
    }
    Schema former = remove_constraints(schema, {"total", "stated"});
    former.file.min_rows = 1;
    for (ColumnIndex index = 0; index < former.columns.size(); ++index) {
        Column& column = former.columns[index];
        const auto is_needed_by = [&](ColumnIndex other) {
            return other == index ||
                   (former.columns[other].sign && former.columns[other].sign->column == index);
        };
        column.blank = column.may_be_blank();
        column.optional = std::ranges::none_of(needed, is_needed_by);
    }
    BaselineCollector collector({schema, rule, 0});
    read_reference("baseline", input, std::move(former), execution, collector,
                   {FindingCode::total_mismatch, FindingCode::missing_total});
    return collector.get_baseline();
}

} // namespace

ReferenceData load_references(const Schema& schema, const CheckOptions& options,
                              const ExecutionOptions& execution) {
    ReferenceData references;
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        if (const Column& column = schema.columns[index]; column.lookup) {
            references.master_lists[index] = read_master_list(
                column, *column.lookup, options.resolver(column.lookup->file), execution);
        }
    }
    if (schema.output) {
        const Schema& destination = schema.output->destination;
        references.output_plan =
            std::make_shared<Plan>(destination, CheckOptions{.today = options.today},
                                   load_references(destination, options, execution));
    }
    InputPtr baseline = options.baseline;
    for (std::size_t index = 0; index < schema.rules.size(); ++index) {
        const RuleSpec& rule = schema.rules[index];
        if (!rule.baseline) {
            continue;
        }
        if (!baseline) {
            throw Error(fmt::format(
                "{}: a {} rule compares with the last good file; name it with --baseline FILE",
                rule.location, rule.kind));
        }
        baseline = make_seekable(baseline);
        references.baselines[index] = read_baseline(baseline, schema, rule, execution);
    }
    return references;
}

} // namespace rowcall

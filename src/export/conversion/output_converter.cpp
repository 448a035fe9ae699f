#include "export/conversion/output_converter.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "engine/output_rule_numbers.hpp"
#include "export/conversion/destination_check.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// An invalid cell keeps the destination's rules from a result, and is reported already.
bool is_unchecked_warning(FindingCode code, Severity severity) {
    return code == FindingCode::not_checked && severity == Severity::warning;
}

/// Adds the findings of the group `id` in `from` to `to`, without their columns, and without
/// their rows unless `keeps_rows`.
void copy_finding_group(const FindingStore& from, std::size_t id, FindingStore& to,
                        bool keeps_rows) {
    const FindingStore::Summary& summary = from.summary(id);
    const FindingGroup group{.id = id};
    const std::vector<bool>& bad_rows = from.bad_row_map();
    std::optional<Decimal> amount = summary.impact; // the first finding carries all of it
    from.read({&group, 1}, [&](const Finding& finding) {
        const auto row = static_cast<std::size_t>(finding.row);
        to.add({.code = summary.code,
                .severity = summary.severity,
                .rejects_row = keeps_rows && row < bad_rows.size() && bad_rows[row],
                .rule = summary.rule,
                .row = keeps_rows ? finding.row : 0,
                .line = keeps_rows ? finding.line : 0,
                .amount = amount,
                .value = finding.value.transform(
                    [](std::string_view text) { return Excerpt(std::string(text)); }),
                .detail = std::string(finding.detail)});
        amount = amount.transform([](const Decimal&) { return Decimal{}; });
        return true;
    });
}

/// Whether the amounts of `source` are in several currencies, which no sum may cross.
bool has_currency_column(const Schema& schema, const ColumnSource& source) {
    const auto has_currency = [&](ColumnIndex index) {
        return schema.columns[index].currency.has_value();
    };
    return source.expression ? std::ranges::any_of(source.expression->columns(), has_currency)
                             : has_currency(source.column);
}

} // namespace

/// The state of one batch between its two steps, and the buffers that later batches reuse.
struct OutputConverter::Workspace {
    DestinationCheck check;
    PendingFindings rule_findings;
    std::vector<BatchContext> rule_contexts;
    std::vector<std::pair<Decimal, Decimal>> totals; ///< of the source and the result
    ByteBuffer text;
};

OutputConverter::OutputConverter(const Plan& plan, Output* output, std::size_t file_count)
    : source_plan_(plan),
      destination_plan_(*plan.get_output_plan()),
      mapping_(*plan.schema().output),
      output_(output),
      file_count_(file_count),
      table_{.header = HeaderMatcher(destination_plan_.schema()).match_by_position()},

      conversion_{.schema = mapping_.destination.path} {
    const Schema& destination = mapping_.destination;
    RowBuilder header;
    for (ColumnIndex index = 0; index < destination.columns.size(); ++index) {
        const Column& column = destination.columns[index];
        const ColumnSource& source = mapping_.sources[index];
        header.add({column.after ? std::string_view() : column.name});
        if (is_amount(column.type()) && !column.currency &&
            (source.kind == ColumnSource::Kind::column || source.expression) &&
            !has_currency_column(plan.schema(), source)) {
            total_columns_.push_back(index);
            conversion_.totals.push_back({column.name, source.label});
        }
    }
    for (const RuleSpec& spec : destination_plan_.schema().rules) {
        const int number = first_output_rule_number + static_cast<int>(rules_.size());
        rules_.emplace_back(spec.make_rule({destination_plan_.schema(), spec, number}))
            ->start(table_);
    }
    if (!destination.file.encoding.empty()) {
        encoder_.emplace(destination.file.encoding);
    }
    if (destination.file.header) {
        FileOptions header_options = destination.file;
        header_options.trailing_delimiter = false;
        ByteBuffer line;
        append_destination_line(line, header.finish(0, ""), header_options);
        write(line.view());
    }
}

OutputConverter::~OutputConverter() = default;

void OutputConverter::start(const TableReader& table) {
    table_.simd = table.simd;
}

std::shared_ptr<OutputConverter::Workspace> OutputConverter::acquire_workspace() const {
    const std::scoped_lock lock(idle_workspaces_mutex_);
    if (idle_workspaces_.empty()) {
        idle_workspaces_.emplace_back(new Workspace{{destination_plan_, mapping_, table_}});
    }
    Workspace* const workspace = idle_workspaces_.back().release();
    idle_workspaces_.pop_back();
    return {workspace, [this](Workspace* idle) {
                const std::scoped_lock release_lock(idle_workspaces_mutex_);
                idle_workspaces_.emplace_back(idle);
            }};
}

void OutputConverter::process_batch(BatchContext& context) const {
    Workspace& workspace = *context.state.emplace<std::shared_ptr<Workspace>>(acquire_workspace());
    const TypedBatch& rows = workspace.check.check(context.rows, context.findings);

    workspace.rule_findings.clear();
    workspace.rule_contexts.clear();
    for (const auto& rule : rules_) {
        rule->process_batch(workspace.rule_contexts.emplace_back(rows, workspace.rule_findings));
    }

    workspace.totals.clear();
    for (const ColumnIndex column : total_columns_) {
        auto& [source_total, result_total] = workspace.totals.emplace_back();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const CellOrigin& origin = workspace.check.get_origin(row, column);
            const Decimal result = rows.columns[column].number(row);
            source_total += origin.kind == CellOrigin::Kind::value ? origin.number : result;
            result_total += result;
        }
    }

    // A batch with an error may have characters that cannot be encoded, and is never kept.
    workspace.text.clear();
    const FileOptions& file = mapping_.destination.file;
    if ((output_ != nullptr || file.exact.max_bytes) &&
        !std::ranges::contains(context.findings, Severity::error, &PendingFinding::severity)) {
        for (const Row& row : rows.batch->rows) {
            append_destination_line(workspace.text, row, file);
        }
    }
}

void OutputConverter::merge_batch(BatchContext& context) {
    Workspace& workspace = *context.get_state<std::shared_ptr<Workspace>>();
    for (std::size_t index = 0; index < rules_.size(); ++index) {
        rules_[index]->merge_batch(workspace.rule_contexts[index]);
    }
    for (PendingFinding& finding : workspace.rule_findings) {
        finding.column = finding.field = PendingFinding::none; // they index the destination
        context.findings.push_back(std::move(finding));
    }
    for (std::size_t index = 0; index < total_columns_.size(); ++index) {
        conversion_.totals[index].source_total += workspace.totals[index].first;
        conversion_.totals[index].result_total += workspace.totals[index].second;
    }
    write(workspace.text.view());
}

void OutputConverter::write(std::string_view utf8_text) {
    std::string_view bytes = utf8_text;
    if (encoder_) {
        encoded_text_.clear();
        encoder_->encode(utf8_text, encoded_text_);
        bytes = encoded_text_;
    }
    byte_count_ += bytes.size();
    if (output_ != nullptr) {
        output_->write(bytes);
    }
}

void OutputConverter::finish(FindingStore& store, Result& result) {
    row_count_ += result.rows.in_file;
    if (++finished_file_count_ == file_count_) {
        finish_rules(store, result);
        add_size_findings(store);
    }
    result.conversion = conversion_;
}

void OutputConverter::finish_rules(FindingStore& store, Result& result) {
    FindingStore rule_store(mapping_.destination.columns | std::views::transform(&Column::name) |
                                std::ranges::to<std::vector>(),
                            false);
    Result rule_result{.rows = {.in_file = row_count_}};
    for (const auto& rule : rules_) {
        rule->finish(rule_store, rule_result);
    }
    for (std::size_t id = 0; id < rule_store.get_group_count(); ++id) {
        const FindingStore::Summary& summary = rule_store.summary(id);
        if (!is_unchecked_warning(summary.code, summary.severity)) {
            // In a series, a row number may be that of an earlier file.
            copy_finding_group(rule_store, id, store, file_count_ == 1);
        }
    }
    result.rules.append_range(rule_result.rules);
}

void OutputConverter::add_size_findings(FindingStore& store) const {
    const FileOptions& file = mapping_.destination.file;

    const auto add_finding = [&](FindingCode code, std::uint64_t count, std::string_view unit,
                                 std::string_view relation, std::uint64_t limit) {
        store.add(
            {.code = code,
             .rule = output_file_rule_number,
             .detail = fmt::format("The output has {}, and the destination takes {} {}.",
                                   format_count(count, unit), relation, format_integer(limit))});
    };
    if (row_count_ < file.min_rows && row_count_ >= source_plan_.schema().file.min_rows) {
        add_finding(FindingCode::too_few_rows, row_count_, "row", "at least", file.min_rows);
    }
    if (const auto limit = file.exact.max_rows; limit && row_count_ > *limit) {
        add_finding(FindingCode::too_many_rows, row_count_, "row", "at most", *limit);
    }
    if (const auto limit = file.exact.max_bytes; limit && byte_count_ > *limit) {
        add_finding(FindingCode::too_large, byte_count_, "byte", "at most", *limit);
    }
}

} // namespace rowcall

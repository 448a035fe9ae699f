#include "engine/check_file.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "engine/batch_checker.hpp"
#include "engine/file_totals.hpp"
#include "engine/finding_groups.hpp"
#include "engine/title_dates.hpp"
#include "line_count/independent_counter.hpp"
#include "rules/builtin/builtin_checks.hpp"
#include "table/pipeline.hpp"
#include "util/input_sources.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

void add_file_findings(const Schema& schema, const Result& result, FindingStore& store) {
    if (result.rows.in_file < schema.file.min_rows) {
        store.add({.code = FindingCode::too_few_rows,
                   .detail = fmt::format("The table has {}, and needs at least {}.",
                                         format_count(result.rows.in_file, "row"),
                                         format_integer(schema.file.min_rows))});
    }
    for (const auto& [column, total] : result.totals) {
        if (total.overflowed()) {
            store.add({.code = FindingCode::too_large,
                       .detail = fmt::format("The sum of {} overflows: it has more than 38 digits.",
                                             column)});
        }
    }
}

Result check_table(const Plan& plan, const InputPtr& input, const ExecutionOptions& execution,
                   std::vector<BatchConsumer*> consumers) {
    const Schema& schema = plan.schema();
    TableReader table =
        open_table(input, schema, execution,
                   plan.pass() == Pass::first ? SecondCount::enabled : SecondCount::disabled);

    const auto store = make_finding_store(plan);
    std::ranges::for_each(table.findings,
                          [&](const PendingFinding& finding) { store->add(finding); });
    std::ranges::for_each(consumers, [&](BatchConsumer* consumer) { consumer->start(table); });
    BatchChecker checker(plan, table, consumers, *store);
    const ReadStats reading =
        read_table(table, schema, execution.threads, [&] { return checker.make_worker(); });
    input->verify_unchanged();

    Result result{.lines = reading.lines, .layout = table.layout};
    checker.finish(result);
    result.excluded_lines = reading.excluded_lines;
    if (plan.pass() == Pass::first) {
        const LineCounts& counts = result.lines;
        LineTally second = table.counter->get_tally(table.layout.delimiter);
        second.line_count += reading.absent_rows;
        verify_line_count(get_display_name(*input),
                          {counts.title + counts.header + result.rows.in_file + counts.continued +
                               counts.blank + counts.skipped + counts.footer,
                           reading.empty_line_count},
                          second);
        result.lines.total = second.line_count;
    }

    std::ranges::for_each(consumers,
                          [&](BatchConsumer* consumer) { consumer->finish(*store, result); });
    add_file_findings(schema, result, *store);
    result.store = store;
    build_finding_groups(plan, checker.get_facts(), result);
    return result;
}

Result make_rejected_result(const Plan& plan, const FatalInputError& error) {
    const auto store = make_finding_store(plan);
    store->add({.code = error.code(), .detail = error.what()});
    Result result{.totals = FileTotals(plan.schema()).get_totals(), .store = store};
    build_finding_groups(plan, {}, result);
    return result;
}

} // namespace

std::shared_ptr<FindingStore> make_finding_store(const Plan& plan) {
    return std::make_shared<FindingStore>(plan.schema().columns |
                                              std::views::transform(&Column::name) |
                                              std::ranges::to<std::vector>(),
                                          plan.options().strict);
}

Result check_file(const Plan& plan, const InputPtr& input, const ExecutionOptions& execution,
                  const std::vector<BatchConsumer*>& extra_consumers, SeriesContext* series) {
    if (needs_title_dates(plan.schema())) {
        TitleDates dates(plan, input, execution);
        std::vector<BatchConsumer*> consumers = extra_consumers;
        consumers.push_back(&dates);
        return check_file(dates.get_plan(), dates.get_input(), execution, consumers, series);
    }
    std::vector<std::unique_ptr<BatchConsumer>> owned = plan.make_rules(series);
    owned.insert(owned.begin(), std::make_unique<FileTotals>(plan.schema()));
    for (const auto make_check :
         {make_header_check, make_outside_line_check, make_split_amount_check, make_cut_off_check,
          make_date_order_check, make_new_year_check, make_exact_layout_check, make_currency_totals,
          make_notation_check, make_converted_date_check, make_sheet_layout_check,
          make_encoding_check}) {
        owned.push_back(make_check(plan.schema()));
    }
    std::vector<BatchConsumer*> consumers;
    std::ranges::transform(owned, std::back_inserter(consumers),
                           [](const auto& consumer) { return consumer.get(); });
    consumers.append_range(extra_consumers);

    Result result;
    try {
        result =
            check_table(plan, plan.schema().file.exact.max_bytes ? make_seekable(input) : input,
                        execution, std::move(consumers));
    } catch (const FatalInputError& error) {
        input->verify_unchanged(); // or the damage may not be the file's own
        result = make_rejected_result(plan, error);
    }
    result.file = input->get_name();
    return result;
}

} // namespace rowcall

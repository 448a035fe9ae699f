#include "rowcall/checker.hpp"

#include <algorithm>
#include <atomic>

#include "api/audit_recorder.hpp"
#include "engine/check_file.hpp"
#include "engine/reference_files.hpp"
#include "engine/series.hpp"
#include "export/marked_copy.hpp"
#include "export/row_writer.hpp"
#include "platform/file.hpp"
#include "rowcall/workbook.hpp"

namespace rowcall {
namespace {

/// A file of this size uses all threads; smaller ones are checked concurrently.
constexpr std::uint64_t large_file_size = 2 << 20;

/// With an audit, the plan's options hold the record of the schema and the reference files.
std::shared_ptr<const Plan> make_plan(const Schema& schema, CheckOptions options,
                                      const ExecutionOptions& execution) {
    if (!options.audit) {
        return std::make_shared<Plan>(schema, options, load_references(schema, options, execution));
    }
    AuditRecorder recorder(*options.audit);
    for (const SchemaSource& source : schema.sources) {
        recorder.record("schema", make_memory_input(source.path, source.text));
    }
    const CheckOptions recorded{
        .baseline = options.baseline ? recorder.record("baseline", options.baseline) : nullptr,
        .today = options.today,
        .resolver = [&](const std::string& path) {
            return recorder.record("lookup", options.resolver(path));
        }};
    ReferenceData references = load_references(schema, recorded, execution);
    options.audit = std::move(recorder).finish();
    return std::make_shared<Plan>(schema, std::move(options), std::move(references));
}

/// Reports `size` as the total, for an input that is read as a stream although its size is known.
ProgressCallback with_total_size(const ProgressCallback& callback, std::uint64_t size) {
    if (!callback) {
        return {};
    }
    return [callback, size](std::uint64_t bytes_read, std::uint64_t total_bytes) {
        callback(bytes_read, total_bytes > 0 ? total_bytes : size);
    };
}

Result check_input(const Plan& plan, const InputPtr& input,
                   const std::vector<BatchConsumer*>& writers, const RunOptions& run,
                   SeriesContext* series) {
    std::optional<AuditRecorder> recorder(plan.options().audit);
    ExecutionOptions execution = make_execution_options(run);
    execution.on_progress = with_total_size(run.on_progress, input->get_size().value_or(0));
    Result result = check_file(plan, recorder ? recorder->record("input", input) : input, execution,
                               writers, series);
    result.schema = plan.schema().path;
    if (recorder) {
        result.audit = std::move(*recorder).finish();
    }
    return result;
}

Result run_series(const Plan& plan, const SeriesInputs& inputs, const CheckOutputs& outputs,
                  const RunOptions& run) {
    if (outputs.retain_rows) {
        throw Error("a series cannot retain its rows, since a marked copy holds one file");
    }
    const auto make_file_checker = [&](Output* output) -> SeriesFileChecker {
        const std::shared_ptr<BatchConsumer> writer = make_row_writer(plan, output, inputs.count);
        return [&plan, writer](const InputPtr& input, SeriesContext& series,
                               const RunOptions& file_run) {
            return check_input(plan, input,
                               writer ? std::vector{writer.get()} : std::vector<BatchConsumer*>(),
                               file_run, &series);
        };
    };
    return check_series(plan, inputs, outputs.clean_csv, run, make_file_checker);
}

CheckOutcome run_job(const CheckJob& job, const RunOptions& run) {
    if (!job.checker) {
        return std::unexpected(job.checker.error());
    }
    try {
        return (*job.checker)->check(open_file(job.path), job.outputs, run);
    } catch (const std::exception& exception) {
        return std::unexpected(describe_exception(exception));
    }
}

} // namespace

Checker::Checker(const Schema& schema, const CheckOptions& options, const RunOptions& run)
    : plan_(make_plan(schema, options, make_execution_options(run))) {}

Result Checker::check(const InputPtr& input, const CheckOutputs& outputs,
                      const RunOptions& run) const {
    std::vector<BatchConsumer*> writers;
    const auto marked_copy =
        outputs.retain_rows
            ? std::make_shared<MarkedCopy>(plan_->schema(), make_execution_options(run).threads)
            : nullptr;
    if (marked_copy) {
        writers.push_back(marked_copy.get());
    }
    const auto row_writer = make_row_writer(*plan_, outputs.clean_csv);
    if (row_writer) {
        writers.push_back(row_writer.get());
    }
    Result result = check_input(*plan_, input, writers, run, nullptr);
    result.retained_rows = marked_copy;
    return result;
}

Result Checker::check_series(std::span<const InputPtr> inputs, const CheckOutputs& outputs,
                             const RunOptions& run) const {
    const auto get_input = [&](std::size_t index) { return inputs[index]; };
    return run_series(*plan_, {inputs.size(), get_input}, outputs, run);
}

Result Checker::check_series(std::span<const std::string> paths, const CheckOutputs& outputs,
                             const RunOptions& run) const {
    const auto open_path = [&](std::size_t index) { return open_file(paths[index]); };
    return run_series(*plan_, {paths.size(), open_path}, outputs, run);
}

void check_files(std::span<const CheckJob> jobs, const RunOptions& run,
                 const std::function<void(const CheckJob&, const CheckOutcome&)>& on_outcome) {
    const auto worker_count = static_cast<unsigned>(
        std::min<std::size_t>(make_execution_options(run).threads, jobs.size()));
    std::atomic<std::size_t> next_index = 0;
    std::stop_source stop_source;
    OrderedSection section;
    run_parallel(worker_count, stop_source, [&] {
        for (std::size_t index = next_index++; index < jobs.size(); index = next_index++) {
            const CheckJob& job = jobs[index];
            std::optional<CheckOutcome> outcome;
            if (worker_count > 1 &&
                platform::file_size(job.path).value_or(large_file_size) < large_file_size) {
                outcome = run_job(job, {.thread_count = 1});
            }
            section.run_in_order({index, &stop_source}, [&] {
                if (!outcome) {
                    outcome = run_job(job, run);
                }
                on_outcome(job, *outcome);
            });
        }
    });
}

void write_marked_copy(const Result& result, const std::string& name, Output& output) {
    if (!result.retained_rows) {
        throw Error("a marked copy requires a check with CheckOutputs::retain_rows");
    }
    result.retained_rows->write(result, name, output);
}

} // namespace rowcall

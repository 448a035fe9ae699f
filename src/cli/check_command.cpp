#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "cli/csv_output.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report_set.hpp"
#include "cli/schema_selection.hpp"

namespace rowcall {
namespace {

/// One run of `rowcall check`.
class CheckRun {
public:
    CheckRun(const Options& options, platform::AtomicWriter& out)
        : options_(options),
          out_(out),
          screen_(select_report_output(options.output, out)),
          files_(options.files) {}

    ExitStatus run() {
        try {
            check_all();
        } catch (const OutputPathError&) {
            throw;
        } catch (const std::exception& exception) {
            replace_reports(describe_exception(exception));
        }
        return status_;
    }

private:
    /// A schema that some of the files use, or the reason why it cannot be used.
    struct SchemaEntry {
        SchemaPtr schema;
        std::optional<Checker> checker;
        std::string failure;
    };

    void check_all() {
        validate_output_paths(options_, {});
        if (options_.usage_error) {
            throw Error(*options_.usage_error);
        }
        const std::vector<SchemaAssignment> assignments = assign_schemas(options_);
        if (assignments.empty()) {
            throw Error(
                "FILE is required, unless the schema file holds [[dataset]] tables (see: rowcall "
                "check --help)");
        }
        load_schemas(assignments);
        reports_.emplace(options_, &screen_);
        if (options_.output) {
            clean_csv_.emplace(*options_.output, out_);
        }
        if (options_.series) {
            validate_series(assignments);
        } else if ((clean_csv_ || reports_->has_marked_copy()) && assignments.size() > 1) {
            throw Error(
                "--output and an .xlsx report hold the rows of one file; check the files one by "
                "one, or join their rows with --series and --output");
        }
        make_checkers();
        if (options_.series) {
            check_series();
        } else {
            check_assignments(assignments);
        }
        reports_->commit();
        // Last, so that status 2 never leaves clean rows to be imported.
        if (clean_csv_ && status_ == exit_accepted) {
            out_.commit();
            clean_csv_->commit();
        }
    }

    /// Among several schemas, one that fails affects only its own files.
    template <class Step>
    void try_for_schema(SchemaEntry& entry, Step step) {
        try {
            step();
        } catch (const Error& error) {
            if (schemas_.size() == 1) {
                throw;
            }
            entry.failure = error.what();
        }
    }

    void load_schemas(const std::vector<SchemaAssignment>& assignments) {
        files_.clear();
        for (const SchemaAssignment& assignment : assignments) {
            files_.push_back(assignment.file);
            if (assignment.failure.empty()) {
                schemas_.try_emplace(assignment.schema);
            }
        }
        validate_output_paths(options_, files_);
        for (auto& [name, entry] : schemas_) {
            try_for_schema(entry, [&] { entry.schema = load_named_schema(name, options_.read); });
            validate_output_paths(
                {.output = options_.output, .reports = options_.reports},
                entry.schema ? get_referenced_paths(*entry.schema) : std::vector{name});
        }
    }

    void make_checkers() {
        bool uses_baseline = false;
        for (auto& [name, entry] : schemas_) {
            if (!entry.schema) {
                continue;
            }
            try_for_schema(entry, [&] {
                CheckOptions check = options_.check;
                check.by_month = reports_->needs_months();
                if (options_.baseline && needs_baseline(*entry.schema)) {
                    uses_baseline = true;
                    check.baseline = open_file(*options_.baseline);
                }
                entry.checker.emplace(*entry.schema, check, RunOptions{options_.thread_count});
            });
        }
        if (options_.baseline && !uses_baseline) {
            throw Error(
                "--baseline is for variance rules, and the schema has none, so nothing would be "
                "compared");
        }
    }

    CheckJob make_job(const SchemaAssignment& assignment) {
        if (!assignment.failure.empty()) {
            return {std::unexpected(assignment.failure), assignment.file};
        }
        const SchemaEntry& entry = schemas_.at(assignment.schema);
        if (!entry.checker) {
            return {std::unexpected(entry.failure), assignment.file};
        }
        return {&*entry.checker,
                assignment.file,
                {clean_csv_ ? &*clean_csv_ : nullptr, reports_->has_marked_copy()}};
    }

    void check_assignments(const std::vector<SchemaAssignment>& assignments) {
        std::vector<CheckJob> jobs;
        jobs.reserve(assignments.size());
        for (const SchemaAssignment& assignment : assignments) {
            jobs.push_back(make_job(assignment));
        }
        ProgressBar bar;
        check_files(jobs, {options_.thread_count, bar.make_callback()},
                    [&](const CheckJob& job, const CheckOutcome& outcome) {
                        bar.clear();
                        if (outcome) {
                            add_result(*outcome);
                        } else {
                            status_ = exit_failed;
                            print_error(outcome.error());
                            reports_->add_failure(job.path, outcome.error());
                        }
                    });
    }

    void validate_series(const std::vector<SchemaAssignment>& assignments) const {
        for (const SchemaAssignment& assignment : assignments) {
            if (!assignment.failure.empty()) {
                throw Error(assignment.failure);
            }
        }
        if (schemas_.size() > 1) {
            throw Error(
                "--series needs one schema for all files; name the files of a single dataset");
        }
        if (reports_.value().has_marked_copy()) {
            throw Error(
                "an .xlsx report holds the rows of one file; use another format with --series");
        }
    }

    void check_series() {
        ProgressBar bar;
        const Result result = schemas_.begin()->second.checker.value().check_series(
            files_, {clean_csv_ ? &*clean_csv_ : nullptr},
            {options_.thread_count, bar.make_callback()});
        bar.clear();
        add_result(result);
    }

    void add_result(const Result& result) {
        status_ = std::max(status_, result.accepted ? exit_accepted : exit_rejected);
        reports_->add(result);
    }

    /// No report may keep an earlier run's verdict, or give one for a run that failed.
    void replace_reports(const std::string& reason) {
        status_ = exit_failed;
        print_error(reason);
        const bool screen_is_used = reports_ && reports_->has_started();
        try {
            ReportSet reports(options_, screen_is_used ? nullptr : &screen_);
            for (const std::string& file : files_.empty() ? std::vector<std::string>(1) : files_) {
                reports.add_failure(file, reason);
            }
            reports.commit();
        } catch (const Error& error) {
            if (error.what() != reason) {
                throw;
            }
        }
    }

    const Options& options_;
    platform::AtomicWriter& out_;
    Output& screen_;
    std::vector<std::string> files_;
    std::map<std::string, SchemaEntry> schemas_;
    std::optional<ReportSet> reports_;
    std::optional<CsvOutput> clean_csv_;
    ExitStatus status_ = exit_accepted;
};

} // namespace

ExitStatus run_check(const Options& options, platform::AtomicWriter& out) {
    return CheckRun(options, out).run();
}

} // namespace rowcall

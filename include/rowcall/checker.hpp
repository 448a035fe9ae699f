#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rowcall/error.hpp"
#include "rowcall/input_source.hpp"
#include "rowcall/output.hpp"
#include "rowcall/result.hpp"
#include "rowcall/run_options.hpp"
#include "rowcall/schema.hpp"

namespace rowcall {

/// A control figure from outside the file: the number of rows; with `column`, its sum; with
/// `value` too, the number of rows that have that value.
struct ControlTotal {
    Decimal figure;
    std::optional<std::string> column;
    std::optional<std::string> value;
};

struct CheckOptions {
    std::vector<ControlTotal> control_totals;
    InputPtr baseline;     ///< the last good file, for variance rules
    bool strict = false;   ///< warnings count as errors
    bool by_month = false; ///< fill `Result::months`
    std::optional<std::uint64_t> max_findings;
    std::optional<std::chrono::sys_days> today;
    InputResolver resolver = open_file; ///< opens the master lists
    /// If set, `Result::audit` is a copy of this with every file read. An empty time means now.
    std::optional<Audit> audit;
};

/// What one check produces besides its Result.
struct CheckOutputs {
    /// Receives the rows as clean CSV. Discard what it received unless the file is accepted.
    Output* clean_csv = nullptr;
    /// Retain the rows in the Result, which `write_marked_copy` requires.
    bool retain_rows = false;
};

class Plan;

/// A schema that is ready to check files. Every failure other than a fault in the data is an Error.
class Checker {
public:
    /// Reads the master lists and the baseline.
    explicit Checker(const Schema& schema, const CheckOptions& options = {},
                     const RunOptions& run = {});

    /// `input` is a CSV file or a workbook. Threads may share a Checker.
    Result check(const InputPtr& input, const CheckOutputs& outputs = {},
                 const RunOptions& run = {}) const;

    /// Checks `inputs` as one ledger, in the order of their first dates. Control totals apply to
    /// the whole series. `outputs.retain_rows` must be false.
    Result check_series(std::span<const InputPtr> inputs, const CheckOutputs& outputs = {},
                        const RunOptions& run = {}) const;
    /// The same for files, of which only one is open at a time.
    Result check_series(std::span<const std::string> paths, const CheckOutputs& outputs = {},
                        const RunOptions& run = {}) const;

private:
    std::shared_ptr<const Plan> plan_;
};

struct CheckJob {
    /// The checker, or the message of the failure that prevented its construction.
    std::expected<const Checker*, std::string> checker;
    std::string path;
    CheckOutputs outputs;
};

/// A job's Result, or the message of the failure that prevented one.
using CheckOutcome = std::expected<Result, std::string>;

/// Runs `jobs`, those with small files concurrently, and calls `on_outcome` for each, in order.
void check_files(std::span<const CheckJob> jobs, const RunOptions& run,
                 const std::function<void(const CheckJob&, const CheckOutcome&)>& on_outcome);

} // namespace rowcall

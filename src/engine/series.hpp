#pragma once

#include <cstddef>
#include <functional>

#include "engine/plan.hpp"
#include "rules/series_context.hpp"

namespace rowcall {

/// The inputs of a series, which are opened when they are needed, perhaps several times.
struct SeriesInputs {
    std::size_t count = 0;
    std::function<InputPtr(std::size_t index)> open;
};

/// Checks one file of a series.
using SeriesFileChecker =
    std::function<Result(const InputPtr& input, SeriesContext& series, const RunOptions& run)>;
/// Returns the checker for one pass over all files. It writes their rows to `output`, if not null.
using SeriesFileCheckerFactory = std::function<SeriesFileChecker(Output* output)>;

/// Checks `inputs` as one ledger. `clean_csv`, if not null, receives the rows of all files, the
/// newest file first if the schema's rules say that the newest row is first.
///
/// The files are ordered by the date of their first row. If no periods overlap, that is the order
/// of their first days, so an accepted series is read once. A series with an overlap is read again
/// if its exact periods or a duplicate file change the findings.
Result check_series(const Plan& plan, const SeriesInputs& inputs, Output* clean_csv,
                    const RunOptions& run, const SeriesFileCheckerFactory& make_file_checker);

} // namespace rowcall

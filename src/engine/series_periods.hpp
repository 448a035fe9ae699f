#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>

#include "rules/period.hpp"
#include "rules/series_context.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// Finds the duplicate files, overlapping periods and missing months of a series.
class SeriesPeriodCheck {
public:
    SeriesPeriodCheck(const Schema& schema, std::span<SeriesFile> files, FindingStore& store)
        : schema_(schema), files_(files), store_(store) {}

    /// Call for each file in order, once it has its exact period and its rows are in the store.
    /// Sets its `overlap`.
    void add_file(std::size_t file_index, const MonthSet& months);
    /// Returns the gaps that it reports.
    std::vector<Period> report_gaps(const SeriesContext& series);

private:
    /// The first and the last file that have a row in one month.
    struct FileRange {
        std::size_t first;
        std::size_t last;
    };

    void report_overlap(std::size_t file_index, const Period& period);
    bool has_unbroken_rule(const SeriesFile& file) const;

    const Schema& schema_;
    std::span<SeriesFile> files_;
    FindingStore& store_;
    std::map<std::chrono::year_month, FileRange> files_by_month_;
    std::optional<std::chrono::sys_days> last_day_; ///< of all files so far
    std::size_t last_day_file_index_ = 0;
};

} // namespace rowcall

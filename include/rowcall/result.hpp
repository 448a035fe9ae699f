#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rowcall/audit.hpp"
#include "rowcall/decimal.hpp"
#include "rowcall/finding.hpp"

namespace rowcall {

struct RowCounts {
    std::uint64_t in_file = 0;
    std::uint64_t accepted = 0;
    std::uint64_t bad = 0;
};

/// `total` comes from the second reader, and the others add up to it.
struct LineCounts {
    std::uint64_t total = 0;
    std::uint64_t title = 0;
    std::uint64_t header = 0;
    std::uint64_t rows = 0;
    std::uint64_t continued = 0; ///< the further lines of rows that take several
    std::uint64_t blank = 0;
    std::uint64_t skipped = 0;
    std::uint64_t footer = 0;
};

enum class LineKind : std::uint8_t { title, skipped, footer };

/// "title", "skipped" or "footer"
constexpr std::string_view get_name(LineKind kind) {
    constexpr std::string_view names[] = {"title", "skipped", "footer"};
    return names[static_cast<std::size_t>(kind)];
}

/// A line that is neither data, nor the header, nor blank.
struct ExcludedLine {
    static constexpr std::size_t max_count = 100;

    std::uint64_t row = 0;
    LineKind kind = LineKind::title;
    std::string value; ///< as written, so perhaps not valid UTF-8; at most 4,096 bytes
};

/// How the table was laid out in its file.
struct Layout {
    std::optional<char> delimiter; ///< of a CSV file
    std::string encoding;
    std::optional<std::string> sheet; ///< of a workbook
    std::vector<std::string> other_sheets;
    std::uint64_t header_row = 0; ///< 0 if there is none
    bool columns_reordered = false;
    std::vector<std::string> absent_columns; ///< optional ones
    std::uint64_t hidden_rows = 0;           ///< the data rows that a workbook hides
};

/// A figure about one column.
template <class Figure>
struct PerColumn {
    std::string column;
    Figure figure;
};
using Totals = std::vector<PerColumn<Decimal>>;

/// The rows that share a value, and their sums.
struct Group {
    std::string value;
    std::uint64_t rows = 0;
    Totals totals;
};

struct Tally {
    std::string column;
    std::vector<Group> groups; ///< sorted by value
};

struct RuleOutcome {
    std::string rule;
    std::uint64_t rows = 0; ///< that it was checked on
    int number = 0;         ///< its index among the schema's rules
    bool broken = false;    ///< it has a finding
    bool held = true;       ///< it has no finding and left nothing unchecked
};

/// A range of days, both included.
struct Period {
    std::chrono::sys_days first;
    std::chrono::sys_days last;

    bool operator==(const Period&) const = default;
};

/// A running balance before the oldest row and after the newest.
struct Balances {
    Decimal opening;
    Decimal closing;
};

struct Result;

/// One file of a series.
struct SeriesFile {
    std::string file;
    std::size_t input_index = 0; ///< among the inputs, as they were given
    std::uint64_t rows = 0;
    std::optional<Period> period;
    std::optional<Balances> balances;
    std::optional<Period> overlap;           ///< the days that an earlier file covers too
    std::optional<std::size_t> duplicate_of; ///< the index of the file with the same rows
    /// The file's own layout, line counts, excluded and skipped lines, totals and findings.
    std::shared_ptr<const Result> result;
};

/// The sums of one amount column of an `[output]` destination.
struct ConvertedTotal {
    std::string column; ///< of the destination
    std::string source; ///< as `[output.columns]` gives it: "[paid in] - [paid out]"
    Decimal source_total;
    Decimal result_total; ///< of the cells as written, parsed again by the destination's schema
};

/// What `[output]` made of the rows.
struct Conversion {
    std::string schema; ///< the destination
    std::vector<ConvertedTotal> totals;
};

class FindingStore;
class MarkedCopy;

/// All that a check found.
struct Result {
    std::string file;
    std::string schema; ///< its path, or the name of a built-in schema
    bool accepted = false;
    RowCounts rows;
    LineCounts lines;
    /// The first `ExcludedLine::max_count` of each kind, in file order.
    std::vector<ExcludedLine> excluded_lines;
    Layout layout;
    Totals totals;                 ///< of the money columns that have no `currency` key
    std::vector<Group> currencies; ///< the totals of the other amounts, by currency code
    std::vector<PerColumn<std::uint64_t>> filled_down;
    std::vector<Tally> tallies;
    std::optional<Tally> months;  ///< by yyyy-mm, and "" for rows with no readable date; on request
    std::optional<Period> period; ///< of the first date column
    std::optional<Balances> balances; ///< of the first running-balance rule with a single group
    /// Of a series, in the order of their first dates; otherwise empty. The counts, totals and
    /// findings of a series are those of all its files, and its `layout` is the first file's.
    std::vector<SeriesFile> files;
    std::vector<Period> gaps; ///< the whole months of each `period-gap`
    std::optional<Conversion> conversion;
    std::vector<RuleOutcome> rules;
    std::vector<FindingGroup> causes; ///< ranked by severity and amount
    std::optional<Audit> audit;       ///< see `CheckOptions::audit`
    std::shared_ptr<const FindingStore> store;
    std::shared_ptr<const MarkedCopy> retained_rows; ///< see `CheckOutputs::retain_rows`

    using FindingVisitor = std::function<void(const Finding&)>;
    /// The listed findings in file order, those without a row first.
    void for_each_finding(const FindingVisitor& visit, std::uint64_t max_count = UINT64_MAX) const;
    void for_each_finding(const FindingGroup& cause, const FindingVisitor& visit) const;
    /// The lines that a `skip` pattern matched: their number and their text.
    void for_each_skipped(const std::function<void(std::uint64_t, std::string_view)>& visit) const;
};

} // namespace rowcall

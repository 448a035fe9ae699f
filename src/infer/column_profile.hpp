#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "util/swar.hpp"
#include "value/cell.hpp"
#include "value/date_patterns.hpp"

namespace rowcall {

/// The cells that one date pattern parses.
struct DateMatches {
    DatePattern pattern;
    std::uint64_t count = 0;
    Day first_day = INT32_MAX;
    Day last_day = 0;

    void merge(const DateMatches& other);
};

/// The cells that differ only in their digits; see `append_digit_shape`.
struct ShapeProfile {
    std::uint64_t count = 0;
    std::vector<DateMatches> dates;
};

/// Statistics of one column's cells. The profiles of parts of a column merge into that of the
/// whole.
struct ColumnProfile {
    /// More distinct values than this are not an enumeration.
    static constexpr std::size_t max_value_count = 12;

    std::uint64_t blank_count = 0;
    std::uint64_t filled_count = 0;
    std::map<std::string, ShapeProfile> shapes;         ///< of text cells
    std::map<std::string, std::uint64_t> number_shapes; ///< of a workbook's number cells
    std::uint64_t date_cell_count = 0;
    std::uint64_t time_cell_count = 0; ///< date cells with a time of day
    std::uint64_t boolean_cell_count = 0;
    std::map<std::string, std::uint64_t> value_counts; ///< empty once `has_many_values`
    bool has_many_values = false;

    void merge(const ColumnProfile& other);
};

/// Profiles one thread's share of a column.
class ColumnProfiler {
public:
    struct Options {
        bool counts_values = true;
        bool counts_shapes = true;
        bool tries_weak_dates = false; ///< see DatePattern::is_weak
    };

    explicit ColumnProfiler(Options options)
        : options_(options), profile_{.has_many_values = !options.counts_values} {}

    /// The text of `cell` needs `simd_padding` around it.
    void add_cell(Cell cell);
    ColumnProfile make_profile() const;

private:
    struct ShapeState {
        ShapeProfile profile;
        std::vector<DateFormat> formats; ///< parallel to `profile.dates`
    };
    /// Maps a short ASCII text to its shape without building the shape's string.
    struct CacheEntry {
        WordPair words{};
        std::size_t tag = 0;
        ShapeState* shape = nullptr;
    };

    void count_value(std::string_view text);
    ShapeState* find_cached_shape(Cell cell);
    ShapeState* find_shape(Cell cell);
    void count_dates(ShapeState& shape, std::string_view text);

    Options options_;
    ColumnProfile profile_;
    std::vector<std::pair<std::string, std::uint64_t>> value_counts_;
    std::unordered_map<std::string, ShapeState> shapes_; ///< keyed by CellKind and shape
    std::array<CacheEntry, 64> cache_;
    std::string last_date_;      ///< adjacent rows often share their date
    std::vector<Day> last_days_; ///< `last_date_` in each format of its shape; 0 if invalid
};

} // namespace rowcall

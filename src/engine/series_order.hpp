#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/series.hpp"
#include "input/open_table.hpp"

namespace rowcall {

/// Determines the order of a series' files, and which are duplicates. It reads only the first rows
/// of a file, unless the file has the same date as another.
class SeriesOrder {
public:
    SeriesOrder(const Schema& schema, const SeriesInputs& inputs, unsigned thread_count);

    /// Returns the files in order, with `input_index`, `duplicate_of` and an estimated `period`.
    std::vector<SeriesFile> sort_files();
    /// Replaces the estimates with the periods of `checked_files`.
    void set_exact_periods(std::span<const SeriesFile> checked_files);

    InputPtr open_input(std::size_t input_index) const;
    std::uint64_t get_size(std::size_t input_index) const { return entries_[input_index].size; }

private:
    /// The sum of a 128-bit hash of each row's values, which does not depend on the rows' order.
    using RowsDigest = std::pair<std::uint64_t, std::uint64_t>;

    struct Entry {
        SeriesFile file;
        std::uint64_t size = 0;
        InputPtr stored_stream; ///< a stream can be opened only once
        bool is_scanned = false;
        RowsDigest digest;
    };

    void estimate_period(const InputPtr& input, Entry& entry) const;
    void scan(Entry& entry) const;

    const SeriesInputs& inputs_;
    Plan plan_; ///< without constraints
    ExecutionOptions execution_;
    std::vector<Entry> entries_; ///< by input index
};

} // namespace rowcall

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "infer/draft_model.hpp"

namespace rowcall {

/// The first rows of one file, by column of the draft.
struct TypedSample {
    struct Values {
        std::vector<std::string_view> texts; ///< trimmed; empty for a blank cell
        /// Of a number or date column: 0 for a blank cell, nullopt for an unreadable one. A date is
        /// its Day.
        std::vector<std::optional<Decimal>> numbers;

        bool is_nonzero(std::size_t row) const { return numbers[row] && !numbers[row]->is_zero(); }
        /// Nullopt if a cell is unreadable.
        std::optional<Decimal> compute_sum() const;
    };

    std::size_t row_count = 0;
    bool is_complete = false; ///< the file has no further rows
    std::vector<Values> columns;
    std::vector<std::size_t> section_numbers; ///< by row: the number of headings above it
};

/// One sample for each file of `model`, parsed under `schema`. It refers to the lines of `model`.
std::vector<TypedSample> make_typed_samples(const DraftModel& model, const Schema& schema);

} // namespace rowcall

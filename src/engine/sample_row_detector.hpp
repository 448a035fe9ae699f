#pragma once

#include <optional>
#include <string>
#include <vector>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// Finds a template's sample row, and a sample amount that was left in the row under the guide.
class SampleRowDetector {
public:
    SampleRowDetector(const Schema& schema, const Header& header);

    /// Adds the findings, and excludes from `rows` each row that is certainly the whole sample.
    void find(TypedBatch& rows, PendingFindings& findings) const;

private:
    struct SampleCell {
        ColumnIndex column;
        std::size_t field;
        std::string default_text;
    };

    bool has_sample_value(const Row& row, const SampleCell& sample, const Batch& batch) const;
    bool is_sample_row(const Row& row, const Batch& batch) const;
    bool is_leftover_amount(RowView row, const SampleCell& sample, const Batch& batch) const;

    const Schema& schema_;
    std::vector<SampleCell> cells_;
    std::optional<ColumnIndex> marker_column_; ///< its sample is text that no real row holds
    bool has_examples_ = false;
};

} // namespace rowcall

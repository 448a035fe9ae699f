#pragma once

#include <optional>
#include <vector>

#include "table/batch.hpp"
#include "table/table.hpp"

namespace rowcall {

/// Tests rows against the `skip` and `footer` patterns. Each thread needs its own.
class LinePatternMatcher {
public:
    explicit LinePatternMatcher(const FileOptions& options);

    /// Sets `matches_skip` and `matches_footer` in each of `rows`.
    void match_rows(std::span<Row> rows) const;

private:
    std::vector<Pattern> skip_;
    std::optional<Pattern> footer_;
};

/// Decides the kind of every line that is not blank, for all file formats. No other code assigns a
/// RowKind.
class LineClassifier {
public:
    LineClassifier(const Schema& schema, const Preamble& preamble)
        : schema_(schema), preamble_(preamble) {}

    /// Sets `row.kind`. Call for each row in file order, after it is numbered and matched.
    void classify_row(Row& row) {
        if (section_ != Section::body || row.matches_skip || row.matches_footer) [[unlikely]] {
            row.kind = get_kind(row);
        }
    }
    /// For the last data row, once it is known to be the last: it may be a `total` rule's row.
    void classify_last_row(Row& row) const;

    /// The cells of the template's guide row; empty if the table has none.
    const std::vector<std::string>& get_guide_texts() const { return guide_texts_; }
    /// The row in which a guide is recognised.
    std::uint64_t get_guide_row_number() const { return header_number_.value_or(0) + 1; }

private:
    enum class Section : std::uint8_t { head, body, footer };

    RowKind get_kind(const Row& row);

    const Schema& schema_;
    const Preamble& preamble_;
    Section section_ = Section::head;
    std::optional<std::uint64_t> header_number_;
    std::vector<std::string> guide_texts_;
};

} // namespace rowcall

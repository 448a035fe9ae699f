#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "engine/total_evidence.hpp"
#include "hints/total_row_sample.hpp"

namespace rowcall {

/// Finds the rows that are totals of other rows, and would be counted twice.
///
/// `inspect_row` defines the result. It runs for the candidate rows and for those with a value that
/// equals a running sum; for any other row it would only add the values to the sums.
class TotalRowDetector {
public:
    /// What `prepare` passes to `detect`.
    struct Candidates {
        std::vector<std::uint32_t> rows; ///< ascending indexes
        RowCopies tail;
        bool has_unreadable_amount = false;
    };

    TotalRowDetector(const Schema& schema, const Header& header);

    /// The parallel step. `candidate_rows` are the rows in which a declared cell may have passed
    /// the TotalWordFilter, in any order.
    Candidates prepare(const TypedBatch& rows, std::vector<std::uint32_t> candidate_rows) const;
    /// The ordered step: excludes the totals from `rows`. `bad_rows` are the ascending indexes of
    /// the rows with a bad cell. Returns the numbers of the totals among the lines that a pattern
    /// matched.
    std::vector<std::uint64_t> detect(TypedBatch& rows, Candidates candidates,
                                      std::span<const std::uint32_t> bad_rows,
                                      PendingFindings& findings);

    std::span<const TotalRowSample> get_samples() const { return samples_; }

private:
    /// A text or date field, or an undeclared one, whose being empty may indicate a total.
    struct LabelField {
        std::size_t field;
        std::optional<ColumnIndex> column;
    };
    /// A finding, which may depend on rows further down.
    struct Verdict {
        PendingFinding finding;
        TotalRowSample sample;
        /// The finding is an error only if all other rows fill one of `empty_fields`.
        bool is_provisional = false;
        std::vector<std::size_t> empty_fields; ///< indexes into `label_fields_`
        bool is_warning_otherwise = false;
    };
    /// A row that may be the total of the rows below it.
    struct Heading {
        RowCopies copy;
        RunningSums::Residues values;
        RunningSums::Checkpoint start;
        Verdict verdict;
    };

    void add_empty_cell_rows(const TypedBatch& rows, std::size_t position,
                             std::vector<std::uint32_t>& indexes) const;
    std::vector<std::size_t> find_empty_fields(RowView row) const;
    SumEvidence compare_with_sections(const TotalEvidence::Subject& subject, bool has_label) const;
    bool is_labelled_total(const TotalEvidence::Subject& subject, const RowView* view,
                           const SumEvidence& sums, TotalLabel& label) const;
    void inspect_row(TypedBatch& rows, std::size_t index, bool is_bad);
    void mark_provisional_total(std::span<const std::size_t> empty_fields);
    bool inspect_matched_line(const Batch& batch, const Row& line);
    Verdict make_verdict(RowView row, TotalLabel label, const SumEvidence& sums) const;
    void open_heading(RowView row, Verdict verdict);
    bool close_heading(const Batch& batch, std::uint64_t end_number);
    void flush_verdicts(PendingFindings& findings);

    const Schema& schema_;
    std::vector<LabelField> label_fields_;
    /// For each of `label_fields_`: a row that is no total has left it empty.
    std::vector<std::atomic<bool>> is_sparse_;
    /// For each of `label_fields_`: a row that may be a total has left it empty.
    std::vector<bool> has_provisional_total_;
    bool has_total_rule_;
    bool has_unreadable_amount_ = false; ///< in an earlier batch, so that the sums are incomplete

    RunningSums sums_;
    RecentRows recent_rows_;
    TotalEvidence evidence_;
    RunningSums::Residues values_;
    std::uint64_t previous_number_ = 0; ///< of the last data row
    std::uint64_t last_total_number_ = 0;
    std::optional<Heading> heading_;
    std::vector<Verdict> verdicts_;
    bool has_provisional_verdict_ = false;
    std::vector<TotalRowSample> samples_;
};

} // namespace rowcall

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/conversion_plan.hpp"
#include "finding/finding_store.hpp"
#include "hints/row_samples.hpp"
#include "hints/shifted_column_detector.hpp"
#include "hints/total_row_sample.hpp"
#include "rowcall/result.hpp"

namespace rowcall {

/// What is known of the table, if one was read.
struct TableFacts {
    const Header* header = nullptr;
    const ShiftedColumnDetector* shifted_columns = nullptr;
    const RowSamples* rows = nullptr;
    std::span<const TotalRowSample> total_rows; ///< the first ones that are errors
};

struct HintSources {
    const ConversionPlan& plan;
    const TableFacts& facts;
    const Result& result;
};

/// Lines that say what the bad cells have in common, and how to fix them. A line that starts with
/// two spaces is one to paste into the schema. Hints never change the verdict.
std::string make_hint(const FindingGroup& cause, const HintSources& sources);

/// The work on one cause's hint.
class Hint {
public:
    Hint(const FindingGroup& cause, const HintSources& sources);

    const FindingGroup& cause() const { return cause_; }
    const HintSources& sources() const { return sources_; }
    const Schema& schema() const { return sources_.plan.schema(); }
    /// Nothing if the cause is not about one column.
    const ColumnPlan* column() const { return column_; }
    /// The first values, as written.
    const std::vector<std::string>& sample() const { return sample_; }
    /// Whether one of those is a typed cell with an explanation of its own.
    bool has_explained_cell() const { return has_explained_cell_; }
    const RowSamples::Group& get_row_samples() const {
        return sources_.facts.rows->get_group(cause_.id);
    }
    /// Shows every trimmed value to `visit`, until that returns false. Returns whether it never
    /// did.
    bool visit_values(const std::function<bool(std::string_view)>& visit) const;
    /// "It reads", "Both read" or "All 76 read", for the verb "read".
    std::string format_subject(std::string_view verb) const;

    void add_line(std::string_view line);
    void add_schema_line(std::string_view line) { add_line("  " + std::string(line)); }
    bool is_empty() const { return text_.empty(); }
    const std::string& text() const { return text_; }

private:
    const FindingGroup& cause_;
    const HintSources& sources_;
    const ColumnPlan* column_ = nullptr;
    std::vector<std::string> sample_;
    bool has_explained_cell_ = false;
    std::string text_;
};

// Each adds nothing to `hint` unless the cells support it.
void hint_date_formats(Hint& hint, const Column& column);
void hint_serial_numbers(Hint& hint);
void hint_number_formats(Hint& hint, const Column& column);
void hint_odd_characters(Hint& hint);
void hint_garbled_text(Hint& hint);
void hint_nearest_values(Hint& hint, const ColumnPlan& plan);
void hint_lost_zeros(Hint& hint, const ColumnPlan& plan);
void hint_nearest_header(Hint& hint, const Column& column);
void hint_shifted_columns(Hint& hint);
void hint_split_amounts(Hint& hint);
void hint_row_of_units(Hint& hint);
void hint_total_row(Hint& hint);
void hint_section_headings(Hint& hint);
void hint_repeated_header(Hint& hint);
void hint_outside_lines(Hint& hint);

} // namespace rowcall

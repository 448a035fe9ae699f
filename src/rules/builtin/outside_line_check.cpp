// Title and footer lines that hold data, and would be left out of the import.
#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "input/csv/scalar_csv_parser.hpp"
#include "rules/builtin/builtin_checks.hpp"
#include "rules/builtin/line_evidence.hpp"
#include "rules/builtin/other_sheets.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_undeclared_line_count = 50;
/// A run with at least `min_filled_count` cells in each line is a table if it is longer than
/// `max_length`.
struct RunLimit {
    std::size_t min_filled_count;
    std::size_t max_length;
};
constexpr RunLimit run_limits[] = {{3, 5}, {2, 10}};

/// Holds the undeclared lines until it is known which of them are errors: a later line can make
/// earlier ones part of a table, or exceed `max_undeclared_line_count`.
class OutsideLineCheck : public BatchConsumer {
public:
    explicit OutsideLineCheck(const Schema& schema) : schema_(schema), matcher_(schema) {}

    void start(const TableReader& table) override {
        table_ = &table;
        held_ = find_rows_on_other_sheets(table, schema_);
    }

    void merge_batch(BatchContext& context) override {
        const Batch& batch = *context.rows.batch;
        for (const Row& line : batch.non_data_rows) {
            const bool is_outside = line.kind == RowKind::title || line.kind == RowKind::trailer;
            if (line.kind != RowKind::header && line.kind != RowKind::total &&
                (line.hides_row || (is_outside && !is_declared(line)))) {
                add_line(line);
            }
        }
        if (!batch.is_last && !is_over_limit()) {
            return;
        }
        for (PendingFinding& finding : held_) {
            if (finding.detail.empty() && is_over_limit()) {
                finding.detail = fmt::format(
                    "The line is one of more than {} outside the table that the schema does not "
                    "declare.",
                    max_undeclared_line_count);
            }
            if (!finding.detail.empty()) {
                context.findings.push_back(std::move(finding));
            }
        }
        held_.clear();
    }

private:
    bool is_over_limit() const { return line_count_ > max_undeclared_line_count; }

    bool is_declared(const Row& line) const {
        const std::string text = line.get_raw_text();
        const bool announces_delimiter =
            line.line == 1 && equal_ignoring_ascii_case(text.substr(0, 4), "sep=");
        // The `title` key has its own check for every title line.
        const bool is_fixed_title = line.kind == RowKind::title && schema_.file.exact.title;
        return line.matches_skip || is_fixed_title || announces_delimiter ||
               schema_.declares_line(text);
    }

    /// Holds a finding for `line`. Its detail stays empty unless the line proves to be data.
    void add_line(const Row& line) {
        held_.push_back(make_line_finding(line, FindingCode::row_outside_table));
        if (is_over_limit()) {
            return;
        }
        line_count_ += line.lines;
        if (std::exchange(previous_kind_, line.kind) != line.kind) {
            trackers_.clear();
        }
        if (line.hides_row || table_->shape.looks_like_data(line.cells())) {
            held_.back().detail = "The line reads as a row, but is outside the table.";
        }
        std::size_t reading_index = 0;
        inspect_reading(line, reading_index++);
        // In a workbook, delimiters separate cells only in text that was pasted into one column.
        const bool is_split = !table_->format.has_text_lines && line.fields > 1;
        const std::string text = is_split ? "" : line.get_raw_text().substr(0, max_columns - 1);
        const RowShape any_shape;
        for (const char delimiter : usual_delimiters) {
            ScalarCsvParser parser({delimiter, schema_.file.quoting}, any_shape);
            if (const auto parsed = parser.read(text, true)) {
                inspect_reading(parsed->row, reading_index++);
            }
        }
    }

    /// `row` is the last held line, as one delimiter splits it. `reading_index` identifies that
    /// one.
    void inspect_reading(const Row& row, std::size_t reading_index) {
        const LineProfile profile(row.cells());
        std::string& detail = held_.back().detail;
        if (detail.empty() && profile.has_date_and_decimals()) {
            detail = "The line has a date and an amount, but is outside the table.";
        }
        if (detail.empty() && matcher_.count_names(row) >= table_->header.found) {
            detail = "The line repeats the header, so another table may start there.";
        }
        for (std::size_t index = 0; index < std::size(run_limits); ++index) {
            const auto [min_filled_count, max_length] = run_limits[index];
            TableRunTracker& tracker =
                trackers_.try_emplace({reading_index, index}, min_filled_count).first->second;
            // A workbook's row ends at its last filled cell, so its width says nothing.
            const std::size_t length =
                tracker.add_line(profile, row.form == Row::Form::copied_cells ? 0 : row.fields);
            for (PendingFinding& finding :
                 std::span(held_).last(length > max_length ? length : 0)) {
                finding.detail = "The line is part of another table.";
            }
        }
    }

    const Schema& schema_;
    const HeaderMatcher matcher_;
    const TableReader* table_ = nullptr;
    PendingFindings held_;
    std::uint64_t line_count_ = 0;
    RowKind previous_kind_ = RowKind::title;
    /// By reading and by index into `run_limits`.
    std::map<std::pair<std::size_t, std::size_t>, TableRunTracker> trackers_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_outside_line_check(const Schema& schema) {
    return std::make_unique<OutsideLineCheck>(schema);
}

} // namespace rowcall

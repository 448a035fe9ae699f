// The keys of [file] that describe a receiving system, which tolerates no other layout.
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// Consecutive rows that are not blank.
struct RowRun {
    std::uint64_t first_row;
    std::uint64_t end_row;
    std::uint64_t end_line;
};

void add_row_runs(const std::vector<Row>& rows, std::vector<RowRun>& runs) {
    for (const Row& row : rows) {
        if (runs.empty() || runs.back().end_row != row.number) {
            runs.push_back({row.number});
        }
        runs.back().end_row = row.number + 1;
        runs.back().end_line = row.line + row.lines;
    }
}

/// Whether a header cell above a date or number column is a value, in the declared form or not.
bool is_value_cell(std::string_view text, const Column& column) {
    const auto is_letter = [](char c) {
        return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z';
    };
    return (is_number(column.type()) || is_date(column.type())) &&
           (read_value({text}, column.format) ||
            (is_ascii(text) && std::ranges::any_of(text, is_digit) &&
             std::ranges::none_of(text, is_letter)));
}

class ExactLayoutCheck : public BatchConsumer {
public:
    explicit ExactLayoutCheck(const Schema& schema)
        : schema_(schema),
          layout_(schema.file.exact),
          titles_(layout_.title ? layout_.title->size() : 0) {}

    void start(const TableReader& table) override { table_ = &table; }

    void process_batch(BatchContext& context) const override {
        auto& runs = context.state.emplace<std::vector<RowRun>>();
        if (!layout_.allows_blank_lines) {
            add_row_runs(context.rows.batch->rows, runs);
            add_row_runs(context.rows.batch->non_data_rows, runs);
        }
    }

    void merge_batch(BatchContext& context) override {
        const Batch& batch = *context.rows.batch;
        runs_.append_range(context.get_state<std::vector<RowRun>>());
        bare_line_end_count_ += batch.progress.bare_line_ends;
        for (const Row& row : batch.non_data_rows) {
            if (row.number <= titles_.size()) {
                titles_[static_cast<std::size_t>(row.number - 1)] = row.get_raw_text();
            }
        }
    }

    void finish(FindingStore& store, Result& result) override {
        check_file_name(store);
        check_size(result, store);
        if (layout_.requires_crlf && bare_line_end_count_ > 0) {
            add_finding(0, fmt::format("Lines must end in CR LF (line_ending), and {} {} not. Save "
                                       "the file with Windows line ends.",
                                       format_integer(bare_line_end_count_),
                                       bare_line_end_count_ == 1 ? "does" : "do"));
        }
        if (table_->header.found > 0) {
            check_titles(result.layout.header_row);
            check_header(result.layout);
        }
        if (!layout_.allows_blank_lines) {
            check_blank_lines(result.lines.blank);
        }
        std::ranges::stable_sort(findings_, {}, &PendingFinding::row);
        std::ranges::for_each(findings_,
                              [&](const PendingFinding& finding) { store.add(finding); });
    }

private:
    PendingFinding& add_finding(std::uint64_t row, std::string detail) {
        return findings_.emplace_back(PendingFinding{
            .code = FindingCode::bad_layout, .row = row, .line = row, .detail = std::move(detail)});
    }

    void check_file_name(FindingStore& store) const {
        const std::string& path = table_->input->get_name();
        const std::string name = std::filesystem::path(path).filename().string();
        if (layout_.file_name && path == "-") {
            store.add({.code = FindingCode::not_checked,
                       .severity = Severity::warning,
                       .detail = "Standard input has no name, so file_name could not be checked."});
        } else if (layout_.file_name && !layout_.file_name->matches_whole(name)) {
            store.add(
                {.code = FindingCode::bad_file_name,
                 .value = name,
                 .detail = fmt::format("The name must match {}.", layout_.file_name->source())});
        }
    }

    void check_size(const Result& result, FindingStore& store) const {
        if (layout_.max_rows && result.rows.in_file > *layout_.max_rows) {
            store.add({.code = FindingCode::too_many_rows,
                       .detail = fmt::format("The table has {}, and may have at most {}.",
                                             format_count(result.rows.in_file, "row"),
                                             format_integer(*layout_.max_rows))});
        }
        if (const std::uint64_t size = table_->input->get_size().value_or(0);
            layout_.max_bytes && size > *layout_.max_bytes) {
            store.add({.code = FindingCode::too_large,
                       .detail = fmt::format(
                           "The file has {}, and may have at most {} (max_bytes). Split it.",
                           format_count(size, "byte"), format_integer(*layout_.max_bytes))});
        }
    }

    void check_titles(std::uint64_t header_row) {
        // A header in another row is a finding already.
        for (std::size_t index = 0; index < titles_.size() && header_row == titles_.size() + 1;
             ++index) {
            if (const Pattern& pattern = (*layout_.title)[index];
                !pattern.occurs_in(titles_[index])) {
                add_finding(index + 1, fmt::format("This title line must match {}.",
                                                   quote_text(pattern.source())))
                    .value = titles_[index];
            }
        }
    }

    void check_header(const Layout& found) {
        const Header& header = table_->header;
        const auto columns = header.map_fields_to_columns();
        std::optional<std::size_t> undeclared_field;
        for (std::size_t field = 0; field < columns.size() && schema_.file.header; ++field) {
            if (!columns[field]) {
                undeclared_field = undeclared_field.value_or(field);
            } else if (layout_.match_columns == ColumnMatch::position &&
                       is_value_cell(trim(header.names[field]), schema_.columns[*columns[field]])) {
                add_finding(found.header_row,
                            fmt::format("The header must be here, but {} is a value, so this row "
                                        "of data would be lost. Add the header above it.",
                                        quote_text(header.names[field])));
                return;
            } else if (layout_.match_columns == ColumnMatch::order &&
                       (found.columns_reordered || undeclared_field)) {
                add_finding(found.header_row,
                            describe_expected_order(found.columns_reordered ? std::nullopt
                                                                            : undeclared_field));
                return;
            }
        }
    }

    std::string describe_expected_order(std::optional<std::size_t> inserted_field) const {
        if (inserted_field) {
            return fmt::format(
                "Column {} is not in the schema, and shifts the columns after it (match_columns). "
                "Remove it.",
                format_column_letters(*inserted_field));
        }
        std::vector<ColumnIndex> present;
        for (ColumnIndex column = 0; column < schema_.columns.size(); ++column) {
            if (table_->header.fields[column]) {
                present.push_back(column);
            }
        }
        return fmt::format("The columns must be in this order (match_columns): {}.",
                           schema_.join_names(present));
    }

    void check_blank_lines(std::uint64_t blank_count) {
        std::ranges::sort(runs_, {}, &RowRun::first_row);
        RowRun previous{0, 1, 1};
        const auto add_gap = [&](std::uint64_t count) {
            add_finding(previous.end_row,
                        fmt::format("{} blank (blank_lines). Delete {}.",
                                    count == 1 ? "The line is"
                                               : format_count(count, "line") + " from here are",
                                    count == 1 ? "it" : "them"))
                .line = previous.end_line;
        };
        for (const RowRun& run : runs_) {
            if (const std::uint64_t count = std::min(run.first_row - previous.end_row, blank_count);
                count > 0) {
                add_gap(count);
                blank_count -= count;
            }
            previous = run;
        }
        if (blank_count > 0) {
            add_gap(blank_count);
        }
    }

    const Schema& schema_;
    const ExactLayout& layout_;
    const TableReader* table_ = nullptr;
    std::vector<std::string> titles_; ///< one for each `title` pattern
    std::vector<RowRun> runs_;
    std::uint64_t bare_line_end_count_ = 0;
    PendingFindings findings_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_exact_layout_check(const Schema& schema) {
    return std::make_unique<ExactLayoutCheck>(schema);
}

} // namespace rowcall

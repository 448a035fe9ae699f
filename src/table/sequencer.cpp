#include "table/sequencer.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "text/text.hpp"

namespace rowcall {

Sequencer::Sequencer(const Schema& schema, const TableReader& table,
                     const std::stop_source& stop_source)
    : schema_(schema),
      table_(table),
      stop_source_(stop_source),
      classifier_(schema, table.preamble) {
    if (std::ranges::any_of(schema.columns, &Column::fill_down)) {
        above_.resize(schema.columns.size());
    }
}

void Sequencer::sequence_batch(Batch& batch) {
    count_blank_lines(batch.progress);
    const auto get_deferred_line_count = [&] { return deferred_row_ ? deferred_row_->lines : 0; };
    const std::uint64_t data_line_count = classify_rows(batch) + get_deferred_line_count();
    defer_last_row(batch);
    issue(batch, data_line_count - get_deferred_line_count());
}

void Sequencer::finish(Batch& batch) {
    if (deferred_row_) {
        classifier_.classify_last_row(*deferred_row_);
        (deferred_row_->kind == RowKind::data ? batch.rows : batch.non_data_rows)
            .push_back(*deferred_row_);
        batch.is_clean_utf8 = is_deferred_row_clean_utf8_;
    }
    batch.non_data_rows.append_range(deferred_lines_.rows);
    if (ends_in_blank_line_) {
        batch.unterminated_blank_line =
            Row{.number = numbered_row_count_, .line = stats_.lines.total};
    }
    issue(batch, batch.rows.empty() ? 0 : batch.rows.front().lines);
    batch.is_last = true;
}

/// Counts the lines that the parser dropped, and the rows that a workbook leaves out.
void Sequencer::count_blank_lines(const ParseProgress& progress) {
    if (progress.first_row && *progress.first_row <= numbered_row_count_) {
        refuse_damaged("its rows are out of order");
    }
    expanded_size_ += progress.expanded;
    if (expanded_size_ > max_unpacked_size) {
        refuse_unpacked_size();
    }
    const std::uint64_t gap =
        progress.first_row ? *progress.first_row - 1 - numbered_row_count_ : 0;
    numbered_row_count_ += gap;
    stats_.lines.total += gap;
    stats_.lines.blank += gap + progress.absent_rows + progress.blank_lines;
    stats_.absent_rows += gap + progress.absent_rows;
    stats_.empty_line_count += progress.empty_lines;
    ends_in_blank_line_ = progress.lines > 0 ? progress.ends_in_blank_line : ends_in_blank_line_;
}

/// Moves the lines that are not data to `non_data_rows`. Returns the line count of the others.
std::uint64_t Sequencer::classify_rows(Batch& batch) {
    const std::uint64_t lines_before = stats_.lines.total;
    const std::uint64_t rows_before = numbered_row_count_;
    std::uint64_t data_line_count = 0;
    for (Row& row : batch.rows) {
        row.line += lines_before;
        row.number += rows_before;
        classifier_.classify_row(row);
        if (row.kind == RowKind::data) {
            data_line_count += row.lines;
        } else {
            batch.non_data_rows.push_back(row);
        }
    }
    if (!batch.non_data_rows.empty()) {
        std::erase_if(batch.rows, [](const Row& row) { return row.kind != RowKind::data; });
    }
    stats_.lines.total += batch.progress.lines;
    numbered_row_count_ += batch.progress.rows;
    return data_line_count;
}

void Sequencer::defer_last_row(Batch& batch) {
    if (!batch.rows.empty()) {
        const Row last = batch.rows.back();
        const bool is_last_clean_utf8 = batch.is_clean_utf8;
        batch.rows.pop_back();
        if (deferred_row_) {
            batch.rows.insert(batch.rows.begin(), batch.keep(*deferred_row_));
            batch.is_clean_utf8 = batch.is_clean_utf8 && is_deferred_row_clean_utf8_;
        }
        deferred_memory_.release();
        deferred_row_ = copy_row(last, deferred_memory_);
        is_deferred_row_clean_utf8_ = is_last_clean_utf8;
    }
    if (deferred_row_) {
        defer_lines(batch, deferred_row_->number);
    }
}

/// Defers the lines below the deferred row, so that batches are in file order. A longer run than
/// `max_deferred_line_count` is issued before that row, which bounds the memory.
void Sequencer::defer_lines(Batch& batch, std::uint64_t last_row_number) {
    constexpr std::size_t max_deferred_line_count = 1000;
    std::vector<Row>& lines = batch.non_data_rows;
    const auto first_below = std::ranges::lower_bound(lines, last_row_number, {}, &Row::number);
    const auto below_count = static_cast<std::size_t>(lines.end() - first_below);
    const bool are_still_below =
        !deferred_lines_.rows.empty() && deferred_lines_.rows.front().number > last_row_number;
    const bool is_too_long =
        below_count + (are_still_below ? deferred_lines_.rows.size() : 0) > max_deferred_line_count;
    if (!are_still_below || is_too_long) {
        const auto keep_line = [&](const Row& line) { return batch.keep(line); };
        lines.insert_range(lines.begin(), deferred_lines_.rows | std::views::transform(keep_line));
        deferred_lines_ = {};
    }
    if (!is_too_long) {
        for (const Row& line : std::span(lines).last(below_count)) {
            deferred_lines_.add(line);
        }
        lines.resize(lines.size() - below_count);
    }
}

void Sequencer::count_non_data_line(const Row& line) {
    constexpr std::size_t max_value_size = 4096;
    LineCounts& counts = stats_.lines;
    if (line.kind == RowKind::header) {
        counts.header += line.lines;
        return;
    }
    LineKind kind = LineKind::footer;
    if (line.kind == RowKind::title) {
        kind = LineKind::title;
        counts.title += line.lines;
    } else if (line.kind == RowKind::skipped) {
        kind = LineKind::skipped;
        counts.skipped += line.lines;
    } else {
        counts.footer += line.lines;
    }
    // The row of a `total` rule can arrive after the lines below it; see `defer_lines`.
    if (++excluded_counts_.at(std::to_underlying(kind)) <= ExcludedLine::max_count) {
        std::vector<ExcludedLine>& lines = stats_.excluded_lines;
        lines.insert(std::ranges::upper_bound(lines, line.number, {}, &ExcludedLine::row),
                     {line.number, kind, line.get_raw_text().substr(0, max_value_size)});
    }
}

void Sequencer::issue(Batch& batch, std::uint64_t data_line_count) {
    const std::vector<std::string>& guide_texts = classifier_.get_guide_texts();
    batch.sequence_number = {batch_count_++, &stop_source_};
    batch.rows_before = stats_.lines.rows;
    batch.guide_row_number = classifier_.get_guide_row_number();
    batch.guide_texts = guide_texts.empty() ? nullptr : &guide_texts;
    batch.is_last = false;
    batch.above = above_;
    stats_.lines.rows += batch.rows.size();
    stats_.lines.continued += data_line_count - batch.rows.size();
    for (const Row& line : batch.non_data_rows) {
        count_non_data_line(line);
    }
    for (ColumnIndex column = 0; column < above_.size(); ++column) {
        const auto field = table_.header.fields[column];
        for (auto row = batch.rows.rbegin();
             field && schema_.columns[column].fill_down && row != batch.rows.rend(); ++row) {
            const Cell cell = row->cell(*field);
            if (row->parse_error != ParseError::none || !trim(cell.text).empty()) {
                above_[column] = {std::string(cell.text), cell.kind,
                                  row->parse_error != ParseError::none, cell.format};
                break;
            }
        }
    }
}

} // namespace rowcall

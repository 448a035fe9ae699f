#include "engine/total_row_detector.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hints/shifted_column_detector.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// The first cell of `row` that is text without digits.
std::optional<std::size_t> find_text_field(const Row& row) {
    for (std::size_t field = 0; field < row.fields; ++field) {
        const std::string_view text = trim(row.cell(field).text);
        if (!text.empty() && std::ranges::none_of(text, is_digit)) {
            return field;
        }
    }
    return std::nullopt;
}

/// The CellStates of a column, for a vectorised search.
std::string_view get_state_bytes(const TypedBatch& rows, ColumnIndex column) {
    return {reinterpret_cast<const char*>(rows.columns[column].states.data()), rows.size()};
}

} // namespace

TotalRowDetector::TotalRowDetector(const Schema& schema, const Header& header)
    : schema_(schema),
      has_total_rule_(schema.has_rule("total")),
      sums_(schema, header),
      evidence_(schema, header, sums_, recent_rows_) {
    const auto columns = header.map_fields_to_columns();
    for (std::size_t field = 0; field < columns.size(); ++field) {
        const Column* column = columns[field] ? &schema.columns[*columns[field]] : nullptr;
        if (column == nullptr ? !is_problem_column_name(header.names[field])
                              : (!column->fill_down &&
                                 (column->type() == Type::text || is_date(column->type())))) {
            label_fields_.push_back({field, columns[field]});
        }
    }
    is_sparse_ = std::vector<std::atomic<bool>>(label_fields_.size());
    has_provisional_total_.resize(label_fields_.size());
}

/// Appends the rows whose cell in the declared `label_fields_[position]` may be empty.
void TotalRowDetector::add_empty_cell_rows(const TypedBatch& rows, std::size_t position,
                                           std::vector<std::uint32_t>& indexes) const {
    const auto& [field, column] = label_fields_[position];
    const bool may_be_blank = schema_.columns[column.value_or(0)].may_be_blank();
    const std::string_view states = get_state_bytes(rows, column.value_or(0));
    const auto state = static_cast<char>(may_be_blank ? CellState::blank : CellState::parse_failed);
    for (auto index = states.find(state); index != std::string_view::npos;
         index = states.find(state, index + 1)) {
        if (may_be_blank || trim(rows.batch->rows[index].cell(field).text).empty()) {
            indexes.push_back(static_cast<std::uint32_t>(index));
        }
    }
}

TotalRowDetector::Candidates TotalRowDetector::prepare(
    const TypedBatch& rows, std::vector<std::uint32_t> candidate_rows) const {
    const std::span<const Row> sources = rows.batch->rows;
    const TotalWordFilter& filter = get_total_word_filter();
    std::vector<std::uint32_t> indexes;
    for (std::size_t position = 0; position < label_fields_.size(); ++position) {
        // A stale value only adds candidates.
        const bool is_sparse = is_sparse_[position].load(std::memory_order_relaxed);
        if (label_fields_[position].column) {
            if (!is_sparse) {
                add_empty_cell_rows(rows, position, indexes);
            }
            continue;
        }
        for (std::uint32_t index = 0; index < sources.size(); ++index) {
            const std::string_view text =
                trim(sources[index].cell(label_fields_[position].field).text);
            if (filter.test_text(text)) {
                candidate_rows.push_back(index);
            } else if (!is_sparse && text.empty()) {
                indexes.push_back(index);
            }
        }
    }
    for (const std::uint32_t index : candidate_rows) {
        const RowView row(rows, index);
        if (evidence_.find_label(sources[index], &row, true).word != TotalWord::none) {
            indexes.push_back(index);
        }
    }
    const bool is_contiguous =
        sources.empty() || sources.back().number - sources.front().number + 1 == sources.size();
    const bool is_from_workbook = !sources.empty() && sources[0].form == Row::Form::copied_cells;
    for (std::uint32_t index = 1; (!is_contiguous || is_from_workbook) && index < sources.size();
         ++index) {
        if (sources[index].number != sources[index - 1].number + 1 ||
            sources[index].has_total_formula) {
            indexes.push_back(index);
        }
    }
    if (!sources.empty()) {
        indexes.push_back(0);
    }
    std::ranges::sort(indexes);
    indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
    const bool has_unreadable_amount =
        std::ranges::any_of(sums_.get_columns(), [&](const auto& column) {
            return is_amount(column.type) &&
                   get_state_bytes(rows, column.index)
                       .contains(static_cast<char>(CellState::parse_failed));
        });
    return {std::move(indexes), RecentRows::copy_tail(*rows.batch), has_unreadable_amount};
}

std::vector<std::uint64_t> TotalRowDetector::detect(TypedBatch& rows, Candidates candidates,
                                                    std::span<const std::uint32_t> bad_rows,
                                                    PendingFindings& findings) {
    const Batch& batch = *rows.batch;
    std::vector<std::uint64_t> matched_totals;
    auto line = batch.non_data_rows.begin();
    const auto inspect_lines_above = [&](std::uint64_t number) {
        for (; line != batch.non_data_rows.end() && line->number < number; ++line) {
            if (line->is_matched_by_pattern() && line->parse_error == ParseError::none &&
                inspect_matched_line(batch, *line)) {
                matched_totals.push_back(line->number);
            }
        }
    };
    std::size_t index = 0;
    candidates.rows.push_back(static_cast<std::uint32_t>(rows.size()));
    for (const std::size_t candidate : candidates.rows) {
        while (index <= candidate) {
            index = sums_.add_rows_until_match(rows, index, candidate);
            previous_number_ = index > 0 ? batch.rows[index - 1].number : previous_number_;
            if (index < rows.size()) {
                inspect_lines_above(batch.rows[index].number);
                inspect_row(rows, index, std::ranges::binary_search(bad_rows, index));
            }
            ++index;
        }
    }
    inspect_lines_above(UINT64_MAX);
    if (batch.is_last && heading_ && !close_heading(batch, previous_number_ + 1)) {
        for (const std::size_t position : heading_->verdict.empty_fields) {
            is_sparse_[position] = true;
        }
    }
    if (batch.is_last || (!heading_ && !has_provisional_verdict_)) {
        flush_verdicts(findings);
    }
    has_unreadable_amount_ = has_unreadable_amount_ || candidates.has_unreadable_amount;
    recent_rows_.append(std::move(candidates.tail));
    return matched_totals;
}

/// The `label_fields_` that `row` leaves empty, and that no ordinary row above has left empty.
std::vector<std::size_t> TotalRowDetector::find_empty_fields(RowView row) const {
    std::vector<std::size_t> positions;
    for (std::size_t position = 0; position < label_fields_.size(); ++position) {
        const auto& [field, column] = label_fields_[position];
        const bool is_empty = column && schema_.columns[*column].may_be_blank()
                                  ? row.is_blank(*column)
                                  : (!column || row.state(*column) == CellState::parse_failed) &&
                                        trim(row.source().cell(field).text).empty();
        if (is_empty && !is_sparse_[position] && row.source().parse_error == ParseError::none) {
            positions.push_back(position);
        }
    }
    return positions;
}

SumEvidence TotalRowDetector::compare_with_sections(const TotalEvidence::Subject& subject,
                                                    bool has_label) const {
    SumEvidence sums;
    const auto compare_from = [&](RunningSums::StartIndex index) {
        evidence_.compare_sums(subject, sums_.get_start(index), subject.row.number, sums);
    };
    compare_from(RunningSums::provisional_start);
    compare_from(RunningSums::break_start);
    sums.has_net_money_sum = sums.has_money_sum;
    compare_from(RunningSums::header_start);
    compare_from(RunningSums::total_start);
    for (std::size_t index = 0; has_label && index < sums_.get_outer_starts().size(); ++index) {
        evidence_.compare_sums(subject, sums_.get_outer_starts()[index], subject.row.number, sums);
    }
    return sums;
}

/// Whether the words or the formula of a row make it a total. If `sums` has a sum, `label` is
/// replaced by the strongest word anywhere in the row.
bool TotalRowDetector::is_labelled_total(const TotalEvidence::Subject& subject, const RowView* view,
                                         const SumEvidence& sums, TotalLabel& label) const {
    if (subject.row.has_total_formula || label.word == TotalWord::subtotal ||
        (label.word == TotalWord::contained && evidence_.names_recent_row(subject, label.field))) {
        return true;
    }
    if (!sums.has_sum) {
        return false;
    }
    label = evidence_.find_label(subject.row, view, false);
    // A name that the data row above also has, as on a statement from one supplier, is data.
    return label.word != TotalWord::none &&
           (label.word != TotalWord::contained || last_total_number_ == previous_number_ ||
            !evidence_.repeats_cell_above(subject, label.field));
}

void TotalRowDetector::inspect_row(TypedBatch& rows, std::size_t index, bool is_bad) {
    const RowView row(rows, index);
    const Row& source = row.source();
    const bool is_first = previous_number_ == 0;
    const bool is_last = rows.batch->is_last && !has_total_rule_;
    sums_.load_values(rows, index, values_);
    const auto add_to_sums = [&] {
        if (source.number != previous_number_ + 1) {
            sums_.mark_break();
        }
        sums_.add_row(values_);
    };
    if (rows.is_excluded[index] != 0 || source.parse_error > ParseError::field_count) {
        add_to_sums();
        return;
    }

    const TotalEvidence::Subject subject{*rows.batch, source, values_};
    TotalLabel label = evidence_.find_label(source, &row, !is_first && !is_last);
    const bool has_label = label.word != TotalWord::none;
    const bool follows_heading = has_label && close_heading(*rows.batch, source.number);
    const SumEvidence sums = compare_with_sections(subject, has_label);
    std::vector<std::size_t> empty_fields = find_empty_fields(row);
    const bool lacks_required_cell = std::ranges::any_of(empty_fields, [&](std::size_t position) {
        const auto column = label_fields_[position].column;
        return column && !schema_.columns[*column].may_be_blank();
    });
    const bool is_last_sum = is_last && sums.has_only_sums && !has_unreadable_amount_;
    if (is_labelled_total(subject, &row, sums, label) ||
        (lacks_required_cell && (sums.has_money_sum || label.word == TotalWord::alone)) ||
        (is_last && label.word == TotalWord::alone) || (is_last_sum && is_bad)) {
        verdicts_.emplace_back(make_verdict(row, label, sums)).sample.is_last = is_last;
        rows.exclude_row(index);
        sums_.mark_total();
        last_total_number_ = source.number;
        return;
    }

    add_to_sums();
    // A sum that includes another row with the same empty cell shows that this row is no total.
    for (const std::size_t position : empty_fields) {
        if (has_provisional_total_[position] && sums.has_money_sum && !sums.has_net_money_sum) {
            is_sparse_[position] = true;
        }
    }
    const bool is_provisional = sums.has_money_sum && !empty_fields.empty();
    if (is_provisional || is_last_sum) {
        Verdict& verdict = verdicts_.emplace_back(make_verdict(row, label, sums));
        verdict.empty_fields = is_provisional ? empty_fields : std::vector<std::size_t>();
        verdict.is_warning_otherwise = is_last_sum;
        verdict.sample.is_last = is_last;
        verdict.is_provisional = has_provisional_verdict_ = true;
        mark_provisional_total(empty_fields);
    } else if (follows_heading || (is_first && (has_label || !empty_fields.empty()))) {
        Verdict verdict = make_verdict(row, label, sums);
        verdict.is_provisional = !has_label;
        verdict.empty_fields = std::move(empty_fields);
        open_heading(row, std::move(verdict));
    } else if (sums.repeats_one_row && (has_label || !empty_fields.empty())) {
        // It may be the subtotal of one row. That is no finding, but must not hide the next one.
        mark_provisional_total(empty_fields);
    } else {
        for (const std::size_t position : empty_fields) {
            is_sparse_[position] = true;
        }
    }
}

void TotalRowDetector::mark_provisional_total(std::span<const std::size_t> empty_fields) {
    sums_.mark_provisional_total(values_);
    for (const std::size_t position : empty_fields) {
        has_provisional_total_[position] = true;
    }
}

/// Returns whether `line`, which `skip` or `footer` matched, is a total.
bool TotalRowDetector::inspect_matched_line(const Batch& batch, const Row& line) {
    sums_.parse_values(line, values_);
    const TotalEvidence::Subject subject{batch, line, values_};
    TotalLabel label = evidence_.find_label(line, nullptr, false);
    const SumEvidence sums = compare_with_sections(subject, true);
    const bool is_at_edge = previous_number_ == 0 || batch.is_last;
    const bool is_total = is_labelled_total(subject, nullptr, sums, label) ||
                          (label.word != TotalWord::none && sums.repeats_one_row) ||
                          (label.word >= TotalWord::ambiguous && is_at_edge);
    if (is_total) {
        sums_.mark_total();
    }
    return is_total;
}

TotalRowDetector::Verdict TotalRowDetector::make_verdict(RowView row, TotalLabel label,
                                                         const SumEvidence& sums) const {
    const Row& source = row.source();
    Verdict verdict{.finding = row.make_finding(FindingCode::total_row)};
    verdict.finding.value = source.get_raw_text();
    verdict.sample.word = label.word;
    verdict.sample.has_formula = source.has_total_formula;
    if (source.has_total_formula) {
        verdict.finding.detail =
            "The row has a SUM or SUBTOTAL formula over its own column, or is the totals row of a "
            "table.";
    } else if (!sums.columns.empty()) {
        verdict.finding.detail = fmt::format("The row has the sum of {} in the rows above it.",
                                             schema_.join_names(sums.columns));
    }
    if (const auto field = label.word != TotalWord::none ? label.field : find_text_field(source)) {
        verdict.sample.label = trim(source.cell(*field).text);
        verdict.sample.label_field = *field;
    }
    for (const auto& [index, field, type, has_scale_by_cell] : sums_.get_columns()) {
        if (sums.columns.empty() ? type == Type::money && !trim(source.cell(field).text).empty()
                                 : std::ranges::contains(sums.columns, index)) {
            verdict.sample.summed_columns.push_back(schema_.columns[index].name);
        }
    }
    return verdict;
}

void TotalRowDetector::open_heading(RowView row, Verdict verdict) {
    heading_ = {.values = values_, .start = sums_.get_current(), .verdict = std::move(verdict)};
    heading_->copy.add(row.source());
}

/// Records `heading_` as a total if it has the sums of the rows from it up to row `end_number`.
/// Returns whether it has.
bool TotalRowDetector::close_heading(const Batch& batch, std::uint64_t end_number) {
    if (!heading_) {
        return false;
    }
    SumEvidence sums;
    evidence_.compare_sums({batch, heading_->copy.rows.front(), heading_->values}, heading_->start,
                           end_number, sums);
    if (heading_->verdict.is_provisional ? !sums.has_money_sum : !sums.has_sum) {
        return false;
    }
    has_provisional_verdict_ = has_provisional_verdict_ || heading_->verdict.is_provisional;
    verdicts_.push_back(std::move(heading_->verdict));
    heading_.reset();
    return true;
}

/// Call only when no row further down can change or precede `verdicts_`.
void TotalRowDetector::flush_verdicts(PendingFindings& findings) {
    std::ranges::sort(verdicts_, {}, [](const Verdict& verdict) { return verdict.finding.row; });
    const auto is_filled_elsewhere = [&](std::size_t position) { return !is_sparse_[position]; };
    for (Verdict& verdict : verdicts_) {
        const bool is_error = !verdict.is_provisional ||
                              std::ranges::any_of(verdict.empty_fields, is_filled_elsewhere);
        if (is_error && samples_.size() < hint_sample_size) {
            samples_.push_back(std::move(verdict.sample));
        }
        if (is_error || verdict.is_warning_otherwise) {
            verdict.finding.severity = is_error ? Severity::error : Severity::warning;
            findings.push_back(std::move(verdict.finding));
        }
    }
    verdicts_.clear();
}

} // namespace rowcall

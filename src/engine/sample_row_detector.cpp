#include "engine/sample_row_detector.hpp"

#include <algorithm>

#include "schema/describe.hpp"

namespace rowcall {
namespace {

/// Whether a template may replace the column's default sample, to satisfy a constraint.
bool may_replace_sample(const Column& column) {
    return !column.example && (column.min || column.max || column.lookup || column.pattern ||
                               column.min_length > invented_text.size() ||
                               column.max_length.value_or(SIZE_MAX) < invented_text.size());
}

/// A template's numbers are number cells, which a spreadsheet may save in another form.
bool equals_sample_text(Cell cell, std::string_view text, const Column& column) {
    if (cell.text == text || !is_number(column.type())) {
        return cell.text == text;
    }
    const auto value = read_value(trim(cell), column.format);
    const auto sample = read_value({text}, column.format);
    return value && sample && value->number == sample->number;
}

} // namespace

SampleRowDetector::SampleRowDetector(const Schema& schema, const Header& header) : schema_(schema) {
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const Column& column = schema.columns[index];
        if (const auto field = header.fields[index]) {
            has_examples_ = has_examples_ || column.example;
            cells_.push_back({index, *field, get_sample_text(column)});
            if (column.type() == Type::text && cells_.back().default_text == invented_text &&
                (!marker_column_ || !may_replace_sample(column))) {
                marker_column_ = index;
            }
        }
    }
}

bool SampleRowDetector::has_sample_value(const Row& row, const SampleCell& sample,
                                         const Batch& batch) const {
    const Column& column = schema_.columns[sample.column];
    const Cell cell = row.cell(sample.field);
    const auto stated_text =
        batch.guide_texts != nullptr && sample.field < batch.guide_texts->size()
            ? find_guide_sample((*batch.guide_texts)[sample.field])
            : std::nullopt;
    return equals_sample_text(cell, sample.default_text, column) ||
           (stated_text && equals_sample_text(cell, *stated_text, column));
}

/// A sample leaves a cell empty where a rule demands that. Without the guide row, the values that
/// replace invalid defaults are unknown, so the marker text must identify them.
bool SampleRowDetector::is_sample_row(const Row& row, const Batch& batch) const {
    const auto is_marker = [&](const SampleCell& sample) {
        return sample.column == marker_column_ && row.cell(sample.field).text == invented_text;
    };
    const bool has_marker = std::ranges::any_of(cells_, is_marker);
    const bool is_under_guide =
        batch.guide_texts != nullptr && row.number == batch.guide_row_number + 1;
    return row.parse_error == ParseError::none &&
           std::ranges::all_of(cells_, [&](const SampleCell& sample) {
               const Column& column = schema_.columns[sample.column];
               return has_sample_value(row, sample, batch) ||
                      (has_marker && batch.guide_texts == nullptr && may_replace_sample(column)) ||
                      ((has_marker || is_under_guide) && column.may_be_blank() &&
                       row.cell(sample.field).text.empty());
           });
}

/// Real rows often repeat a listed value, a zero, or the example of a quantity or rate.
bool SampleRowDetector::is_leftover_amount(RowView row, const SampleCell& sample,
                                           const Batch& batch) const {
    const Column& column = schema_.columns[sample.column];
    if (!is_number(column.type()) || column.is_closed() ||
        row.state(sample.column) != CellState::valid || row.number(sample.column).is_zero()) {
        return false;
    }
    if (column.type() == Type::money ||
        (column.type() == Type::decimal && schema_.find_columns(Type::money).empty())) {
        return has_sample_value(row.source(), sample, batch);
    }
    return !column.example &&
           equals_sample_text(row.cell(sample.column), sample.default_text, column);
}

/// A real row can equal a sample that is all examples or allowed values. So how far this looks, and
/// with which severity, depend on whether the template's guide row shows that there was one.
void SampleRowDetector::find(TypedBatch& rows, PendingFindings& findings) const {
    const Batch& batch = *rows.batch;
    const bool has_guide = batch.guide_texts != nullptr;
    const auto check_row = [&](std::size_t index) {
        const Row& row = batch.rows[index];
        if (is_sample_row(row, batch)) {
            findings.push_back(make_line_finding(row, FindingCode::sample_row));
            if (has_guide ||
                (marker_column_ && rows.columns[*marker_column_].texts[index] == invented_text)) {
                rows.exclude_row(index);
            } else {
                findings.back().severity = Severity::warning;
            }
        } else if (const RowView view(rows, index);
                   has_guide && row.number == batch.guide_row_number + 1) {
            const auto leftover = std::ranges::find_if(cells_, [&](const SampleCell& sample) {
                return is_leftover_amount(view, sample, batch);
            });
            if (leftover != cells_.end()) {
                findings.push_back(view.make_finding(FindingCode::sample_row, leftover->column));
                findings.back().detail =
                    "This amount is still the template's sample. Type the real amount; "
                    "if this is the real one, delete the guide row above it.";
            }
        }
    };
    std::size_t index = 0;
    if (batch.rows_before == 0 && rows.size() > 0 && (has_guide || has_examples_)) {
        check_row(index++);
    }
    const std::string_view* const markers =
        marker_column_ ? rows.columns[*marker_column_].texts.data() : nullptr;
    const std::size_t end = marker_column_ || (has_guide && has_examples_) ? rows.size() : 0;
    for (; index < end; ++index) {
        if (markers == nullptr || markers[index] == invented_text) [[unlikely]] {
            check_row(index);
        }
    }
}

} // namespace rowcall

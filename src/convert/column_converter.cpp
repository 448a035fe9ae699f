#include "convert/column_converter.hpp"
#include "convert/currency_scale.hpp"

#include <algorithm>
#include <utility>

#include "value/total_words.hpp"

#include "text/text.hpp"
#include "value/cell_number.hpp"

namespace rowcall {
namespace {

/// Whether an empty cell is valid as a blank.
bool accepts_empty_cell(const Column& column) {
    return column.empty_is_blank && (column.may_be_blank() || column.fill_down);
}

} // namespace

ColumnConverter::ColumnConverter(const ConversionPlan& plan, const TableReader& table)
    : plan_(plan),
      table_(table),
      simd_(table.simd),
      rows_{.schema = &plan.schema()},
      identifiers_(plan.columns().size()),
      pattern_filters_(plan.columns().size()) {
    for (ColumnIndex index = 0; index < plan.columns().size(); ++index) {
        const Column& column = plan.schema().columns[index];
        validators_.emplace_back(plan.columns()[index]);
        const int scale = column.type() == Type::datetime ? fraction_digits
                                                          : column.format.number.scale.value_or(0);
        rows_.columns.push_back({.field = table.header.fields[index],
                                 .type = get_storage_type(column),
                                 .scale = scale});
    }
}

TypedBatch& ColumnConverter::read(const Batch& batch) {
    const std::size_t size = batch.rows.size();
    rows_.batch = &batch;
    rows_.is_excluded.assign(size, 0);
    slow_path_rows_.resize(size + 1);
    bad_cells_.clear();
    labelled_rows_.clear();
    damaged_.clear();
    irregular_rows_.clear();
    filled_down_.assign(batch.above.size(), 0);
    above_.resize(batch.above.size());
    cache_.prepare_for(size * rows_.columns.size());
    for (std::uint32_t row = 0; row < size; ++row) {
        const Row& source = batch.rows[row];
        if (source.parse_error != ParseError::none || source.overflows || source.has_odd_quote) {
            irregular_rows_.push_back(row);
        }
    }
    std::ranges::copy_if(irregular_rows_, std::back_inserter(damaged_), [&](std::uint32_t row) {
        return batch.rows[row].parse_error != ParseError::none;
    });
    for (ColumnIndex column = 0; column < rows_.columns.size(); ++column) {
        read_column(column);
    }
    for (ColumnIndex column = 0; column < rows_.columns.size(); ++column) {
        if (const auto& sign = plan_.schema().columns[column].sign) {
            apply_sign(column, *sign);
        }
        if (plan_.schema().columns[column].currency) {
            apply_currency(rows_, column, bad_cells_);
        }
    }
    return rows_;
}

void ColumnConverter::read_column(ColumnIndex index) {
    const Column& column = plan_.schema().columns[index];
    ColumnArray& values = rows_.columns[index];
    const std::size_t size = std::max(rows_.size(), values.states.size());
    values.states.resize(size, CellState::absent);
    values.units.resize(column.type() == Type::text ? 0 : size);
    values.scales.resize(values.type == Type::decimal ? size : 0);
    values.texts.resize(column.type() == Type::text || column.type() == Type::datetime ? size : 0);
    if (!values.field) {
        return;
    }
    if (column.format.validator != nullptr) {
        identifiers_[index].resize(size * max_identifier_size + 2 * simd_padding);
    }

    validators_[index].release_displayed_texts();
    if (table_.format.has_typed_cells && needs_scalar_path(index)) {
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            validate_cell(index, row);
        }
    } else if (const auto slow_path_rows = run_fast_path(index)) {
        for (const std::uint32_t row : *slow_path_rows) {
            validate_cell(index, row);
        }
    } else {
        read_through_cache(index);
    }
    for (const std::uint32_t row : damaged_) {
        store(index, row, {});
    }
    if (column.fill_down) {
        fill_down(index);
    }
}

bool ColumnConverter::needs_scalar_path(ColumnIndex index) const {
    const Column& column = plan_.schema().columns[index];
    const std::size_t field = rows_.columns[index].field.value_or(0);
    const CellFormat* neutral_format = nullptr;
    return std::ranges::any_of(rows_.batch->rows, [&](const Row& row) {
        const Cell cell = row.cell(field);
        if (!is_number(column.type())) {
            return cell.format != nullptr &&
                   (column.type() == Type::text || cell.kind == CellKind::number);
        }
        if (cell.kind != CellKind::number) {
            return cell.kind != CellKind::text;
        }
        return cell.format != nullptr &&
               std::exchange(neutral_format, cell.format) != cell.format &&
               affects_number(*cell.format, column.format.number);
    });
}

bool ColumnConverter::is_covered_by_merge(const Row& row, std::size_t field) const {
    if (!table_.find_merged_ranges) {
        return false;
    }
    const std::span<const CellRange> ranges = table_.find_merged_ranges(field);
    const auto next = std::ranges::lower_bound(ranges, row.number, {}, &CellRange::first_row);
    return next != ranges.begin() && std::prev(next)->last_row >= row.number;
}

std::optional<std::span<const std::uint32_t>> ColumnConverter::run_fast_path(ColumnIndex index) {
    const ColumnPlan& plan = plan_.columns()[index];
    ColumnArray& values = rows_.columns[index];
    const KernelArgs args{
        rows_.batch->rows, values.field.value_or(0), accepts_empty_cell(*plan.column),
        reinterpret_cast<std::uint8_t*>(values.states.data()), slow_path_rows_.data()};
    const std::optional<Pattern>& pattern = plan.column->pattern;
    if (auto kernel_options = plan.text_kernel;
        kernel_options && simd_ != nullptr && rows_.batch->is_clean_utf8 &&
        (!pattern || rows_.size() >= PatternFilter::min_row_count)) {
        kernel_options->texts = values.texts.data();
        std::size_t count = simd_->validate_text_column(args, *kernel_options);
        if (pattern) {
            auto& filter = pattern_filters_[index];
            count = (filter ? *filter : filter.emplace(*pattern))
                        .add_slow_path_rows(std::span(values.texts).first(rows_.size()),
                                            slow_path_rows_, count);
        }
        return std::span(args.slow_path_rows, count);
    }
    if (auto kernel_options = plan.number_kernel; kernel_options && simd_ != nullptr) {
        kernel_options->units = values.units.data();
        kernel_options->scales = values.scales.data();
        return std::span(args.slow_path_rows, simd_->parse_number_column(args, *kernel_options));
    }
    if (const Column& column = *plan.column;
        column.format.validator != nullptr && !column.is_closed() && !column.pattern &&
        !column.min_length && !column.max_length && column.blank_values.empty() && column.trim) {
        return parse_identifiers(index);
    }
    return std::nullopt;
}

TextValidator::Buffer ColumnConverter::get_identifier_buffer(ColumnIndex column, std::size_t row) {
    return TextValidator::Buffer(&identifiers_[column][simd_padding + row * max_identifier_size],
                                 max_identifier_size);
}

std::span<const std::uint32_t> ColumnConverter::parse_identifiers(ColumnIndex index) {
    const TextValidator& validator = *plan_.schema().columns[index].format.validator;
    ColumnArray& values = rows_.columns[index];
    std::size_t slow_path_count = 0;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        const Cell cell = rows_.batch->rows[row].cell(values.field.value_or(0));
        const auto identifier = validator.parse(cell.text, get_identifier_buffer(index, row));
        if (identifier && cell.kind == CellKind::text) {
            values.states[row] = CellState::valid;
            values.texts[row] = *identifier;
        } else {
            slow_path_rows_[slow_path_count++] = row;
        }
    }
    return {slow_path_rows_.data(), slow_path_count};
}

void ColumnConverter::read_through_cache(ColumnIndex index) {
    ColumnArray& values = rows_.columns[index];
    const ColumnIndex cache_id = plan_.columns()[index].cache_id;
    const bool allows_empty = accepts_empty_cell(plan_.schema().columns[index]);
    const bool is_text = values.type == Type::text;
    const bool is_cacheable = values.type != Type::decimal && values.type != Type::datetime;
    const std::size_t field = values.field.value_or(0);
    const std::span<const Row> sources = rows_.batch->rows;
    std::size_t misses = 0;
    for (std::size_t row = 0; row < sources.size(); ++row) {
        // Where cells seldom repeat, as references do, a lookup only costs time.
        const bool use_cache = is_cacheable && misses < 64 + row / 2;
        row = use_cache ? cache_.lookup(sources, row, field, cache_id, values) : row;
        if (row == sources.size()) {
            break;
        }
        const Cell cell = sources[row].cell(field);
        if (cell.text.empty() && allows_empty) {
            store(index, row, {CellState::blank});
            continue;
        }
        const std::size_t labelled = labelled_rows_.size();
        const std::size_t bad_cell_count = bad_cells_.size();
        validate_cell(index, row);
        ++misses;
        if (use_cache && values.states[row] == CellState::valid &&
            bad_cell_count == bad_cells_.size() && labelled == labelled_rows_.size() &&
            (!is_text || values.texts[row] == cell.text)) {
            cache_.insert(cell, cache_id, is_text ? 0 : values.units[row]);
        }
    }
}

void ColumnConverter::validate_cell(ColumnIndex column, std::size_t row) {
    const Row& source = rows_.batch->rows[row];
    if (source.parse_error != ParseError::none) {
        store(column, row, {});
        return;
    }
    const CellResult cell_result = validators_[column].validate(
        source.cell(*rows_.columns[column].field), rows_.batch->is_clean_utf8);
    store(column, row, cell_result);
    const bool is_merged = cell_result.code == FindingCode::missing_value &&
                           !plan_.schema().columns[column].fill_down &&
                           is_covered_by_merge(source, *rows_.columns[column].field);
    if (cell_result.code && !is_merged) {
        bad_cells_.push_back(
            {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column), *cell_result.code,
             cell_result.state == CellState::valid ? Severity::warning : Severity::error});
    }
    if (get_total_word_filter().test_text(cell_result.text)) {
        labelled_rows_.push_back(static_cast<std::uint32_t>(row));
    }
}

void ColumnConverter::store(ColumnIndex column, std::size_t row, const CellResult& cell_result) {
    std::string_view text = cell_result.text;
    if (!identifiers_[column].empty() && !text.empty() && text.size() <= max_identifier_size) {
        char* const buffer = get_identifier_buffer(column, row).data();
        text = {buffer, text.copy(buffer, text.size())};
    }
    rows_.columns[column].set(row, cell_result.state, cell_result.value.number, text);
}

void ColumnConverter::fill_down(ColumnIndex column) {
    ColumnArray& values = rows_.columns[column];
    const FillDownValue& above = rows_.batch->above[column];
    const bool may_be_blank = plan_.schema().columns[column].may_be_blank();
    // What an empty cell becomes. A bad cell above is reported once, not again for each below it.
    std::optional<CellResult> source;
    if (above.unknown) {
        source = CellResult{};
    } else if (!above.text.empty()) {
        const std::string_view text = above_[column].assign(above.text).append(simd_padding, ' ');
        source = validators_[column].validate(
            {text.substr(0, above.text.size()), above.kind, above.format});
    }
    const std::size_t reported = bad_cells_.size();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (values.states[row] != CellState::blank ||
            !trim(rows_.batch->rows[row].cell(*values.field).text).empty()) {
            source = CellResult{.state = values.states[row],
                                .value = {values.units.empty() ? Decimal{} : values.number(row)},
                                .text = values.texts.empty() ? "" : values.texts[row]};
        } else if (source) {
            store(column, row, *source);
            filled_down_[column] += values.has_value(row) ? 1 : 0;
        } else if (!may_be_blank) {
            store(column, row, {});
            bad_cells_.push_back({static_cast<std::uint32_t>(row),
                                  static_cast<std::uint32_t>(column), FindingCode::missing_value});
        }
    }
    if (bad_cells_.size() > reported) {
        std::ranges::stable_sort(bad_cells_, {}, &BadCell::row);
    }
}

void ColumnConverter::apply_sign(ColumnIndex column, const Sign& sign) {
    ColumnArray& values = rows_.columns[column];
    ByteBuffer marker;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const RowView row(rows_, index);
        if (!values.has_value(index)) {
            continue;
        }
        const bool may_lack_marker = plan_.schema().columns[sign.column].blank;
        if (row.state(sign.column) > CellState::blank ||
            (row.is_blank(sign.column) && !may_lack_marker)) {
            store(column, index, {});
            if (row.is_blank(sign.column) || (row.state(sign.column) == CellState::absent &&
                                              plan_.schema().columns[sign.column].optional)) {
                bad_cells_.push_back({static_cast<std::uint32_t>(index),
                                      static_cast<std::uint32_t>(sign.column),
                                      FindingCode::missing_value});
            }
            continue;
        }
        marker.clear();
        row.append_key(marker, sign.column);
        if (std::ranges::contains(sign.negative_keys, marker.view())) {
            values.units[index] = -values.units[index];
        }
        const auto code = values.states[index] == CellState::valid
                              ? validators_[column].check_constraints({values.number(index)},
                                                                      trim(row.cell(column).text))
                              : std::nullopt;
        if (code) {
            const Severity severity = plan_.schema().columns[column].severity;
            values.states[index] =
                severity == Severity::error ? CellState::constraint_failed : CellState::valid;
            bad_cells_.push_back({static_cast<std::uint32_t>(index),
                                  static_cast<std::uint32_t>(column), *code, severity});
        }
    }
}

} // namespace rowcall

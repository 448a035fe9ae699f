#include "export/conversion/row_converter.hpp"

#include <algorithm>

#include "export/clean_csv.hpp"
#include "rowcall/error.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr CellOrigin unknown_origin{CellOrigin::Kind::unknown};
/// Row::bounds are 32-bit offsets.
constexpr std::size_t max_converted_batch_size = 1 << 30;

/// Whether the cell is blank or valid. The cells of an absent optional column are blank.
bool is_usable(RowView row, ColumnIndex column) {
    return row.state(column) == CellState::valid || row.is_blank(column) ||
           (row.state(column) == CellState::absent && row.schema().columns[column].optional);
}

bool are_operands_usable(RowView row, const Expression& expression) {
    return std::ranges::all_of(expression.columns(),
                               [&](ColumnIndex column) { return is_usable(row, column); });
}

bool has_value(RowView row, ColumnIndex column) {
    return row.state(column) == CellState::valid;
}

/// Converts seconds since 1970. The result refers to `iso_text`, which is overwritten.
DateTime make_date_time(const Decimal& instant, std::string& iso_text) {
    iso_text = format_iso_instant(instant);
    return DateFormat::iso_datetime().parse(iso_text).value_or(DateTime{});
}

/// Whether `seconds` since 1970 lie within the years 1 to 9999.
bool is_calendar_instant(const Decimal& seconds) {
    return !seconds.overflowed() && seconds >= Decimal{-62'135'596'800} &&
           seconds < Decimal{253'402'300'800};
}

} // namespace

RowConverter::RowConverter(const OutputMapping& mapping)
    : mapping_(mapping), day_caches_(mapping.sources.size()) {}

const Batch& RowConverter::convert(const TypedBatch& source) {
    const std::size_t column_count = mapping_.sources.size();
    const char delimiter = mapping_.destination.file.delimiter.value_or(',');
    text_.clear();
    bounds_.resize(source.size() * column_count + 1);
    origins_.resize(source.size() * column_count);
    std::fill_n(text_.extend(simd_padding), simd_padding, ' ');
    std::size_t cell_index = 0;
    for (std::size_t row = 0; row < source.size(); ++row) {
        for (ColumnIndex column = 0; column < column_count; ++column, ++cell_index) {
            if (text_.size() > max_converted_batch_size) {
                throw Error("the rows are too large in the form of [output]");
            }
            bounds_[cell_index] = static_cast<std::uint32_t>(text_.size());
            text_ += delimiter;
            origins_[cell_index] = source.is_excluded[row] != 0
                                       ? unknown_origin
                                       : write_cell(RowView(source, row), column);
        }
    }
    bounds_.back() = static_cast<std::uint32_t>(text_.size());
    std::fill_n(text_.extend(simd_padding), simd_padding, ' ');

    const Batch& source_batch = *source.batch;
    const auto field_count = static_cast<std::uint16_t>(column_count);
    batch_.rows.clear();
    for (std::size_t row = 0; row < source.size(); ++row) {
        batch_.rows.push_back({.text = text_.view().data(),
                               .bounds = &bounds_[row * column_count],
                               .number = source_batch.rows[row].number,
                               .line = source_batch.rows[row].line,
                               .fields = field_count,
                               .stored = field_count});
    }
    batch_.sequence_number = source_batch.sequence_number;
    batch_.rows_before = source_batch.rows_before;
    batch_.is_clean_utf8 = source_batch.is_clean_utf8;
    batch_.is_last = source_batch.is_last;
    return batch_;
}

CellOrigin RowConverter::write_cell(RowView row, ColumnIndex column) {
    const ColumnSource& source = mapping_.sources[column];
    switch (source.kind) {
    case ColumnSource::Kind::column: return write_source_cell(row, column);
    case ColumnSource::Kind::expression: return write_expression(row, column);
    case ColumnSource::Kind::constant:
        return source.constant_number ? write_value(*source.constant_number, column)
                                      : write_text(source.constant_text);
    case ColumnSource::Kind::sign_marker: {
        const auto amount = evaluate_source(row, source.column);
        return amount
                   ? write_text(amount->units < 0 ? source.negative_marker : source.positive_marker)
                   : unknown_origin;
    }
    case ColumnSource::Kind::none: break;
    }
    return {};
}

std::optional<Decimal> RowConverter::evaluate_source(RowView row, ColumnIndex column) {
    const ColumnSource& source = mapping_.sources[column];
    if (source.kind == ColumnSource::Kind::constant) {
        return source.constant_number.value_or(Decimal{});
    }
    if (source.kind == ColumnSource::Kind::column) {
        if (!is_usable(row, source.column)) {
            return std::nullopt;
        }
        const bool is_text = row.schema().columns[source.column].type() == Type::text;
        return is_text ? Decimal{} : row.number(source.column);
    }
    const auto is_missing_date = [&](ColumnIndex operand) {
        return !has_value(row, operand) && is_date(row.schema().columns[operand].type());
    };
    if (!are_operands_usable(row, *source.expression) ||
        std::ranges::any_of(source.expression->columns(), is_missing_date)) {
        return std::nullopt;
    }
    return source.expression->evaluate(row, stack_);
}

CellOrigin RowConverter::write_source_cell(RowView row, ColumnIndex column) {
    const ColumnIndex source_index = mapping_.sources[column].column;
    if (!has_value(row, source_index)) {
        return is_usable(row, source_index) ? CellOrigin{} : unknown_origin;
    }
    const Column& source = row.schema().columns[source_index];
    const Column& destination = mapping_.destination.columns[column];
    if (source.type() == Type::text) {
        return write_text(row.text(source_index));
    }
    if (source.type() == Type::datetime && destination.type() == Type::text) {
        append_iso(text_, row.date_time(source_index));
        return {};
    }
    if (is_date(source.type())) {
        return write_date_time(source.type() == Type::date ? DateTime{.day = row.day(source_index)}
                                                           : row.date_time(source_index),
                               column);
    }
    if (!is_number(source.type())) {
        return destination.type() == Type::text ? write_text(row.format_value(source_index))
                                                : write_value(row.number(source_index), column);
    }
    if (source.sign && destination.sign) {
        const ColumnSource& marker = mapping_.sources[destination.sign->column];
        if (marker.kind == ColumnSource::Kind::column && marker.column == source.sign->column) {
            const Decimal digits = get_number_without_marker(row, source_index);
            if (digits.units >= 0) {
                write_number(digits, column);
            } else {
                text_ += format_number(digits, destination.format.number);
            }
            return {CellOrigin::Kind::digits};
        }
        write_number(row.number(source_index), column);
        return {CellOrigin::Kind::value, row.number(source_index)};
    }
    return write_number(row.number(source_index), column);
}

CellOrigin RowConverter::write_expression(RowView row, ColumnIndex column) {
    const Expression& expression = *mapping_.sources[column].expression;
    const auto value = evaluate_source(row, column);
    if (!value) {
        return are_operands_usable(row, expression) ? CellOrigin{} : unknown_origin;
    }
    const bool is_number_result = expression.unit() == Expression::Unit::number;
    if (is_number_result ? value->overflowed() : !is_calendar_instant(*value)) {
        return {CellOrigin::Kind::value, *value}; // the cell stays empty, which is a mismatch
    }
    if (is_number_result) {
        return write_number(*value, column);
    }
    std::string iso_text;
    return write_date_time(make_date_time(*value, iso_text), column);
}

CellOrigin RowConverter::write_text(std::string_view text) {
    // A Row's cell that starts with a quotation mark must be enclosed in another pair.
    const bool is_enclosed = text.starts_with('"');
    if (is_enclosed) {
        text_ += '"';
    }
    text_ += text;
    if (is_enclosed) {
        text_ += static_cast<char>(CellKind::text);
    }
    return {};
}

CellOrigin RowConverter::write_value(const Decimal& number, ColumnIndex column) {
    const ValueFormat& format = mapping_.destination.columns[column].format;
    std::string iso_text;
    switch (format.type) {
    case Type::boolean:
        write_text((number.units != 0 ? format.true_values : format.false_values).front());
        break;
    case Type::date:
    case Type::year_month: write_date_time({.day = static_cast<Day>(number.units)}, column); break;

    case Type::time:
        write_date_time(make_date_time({number.units, fraction_digits}, iso_text), column);
        break;
    default: return write_number(number, column);
    }
    return {CellOrigin::Kind::value, number};
}

CellOrigin RowConverter::write_number(Decimal number, ColumnIndex column) {
    const Column& destination = mapping_.destination.columns[column];
    const NumberFormat& format = destination.format.number;
    if (destination.type() == Type::text) {
        append_plain(text_, number);
        return {};
    }
    if (number.units == 0 && mapping_.sources[column].writes_zero_as_blank) {
        return {};
    }
    CellOrigin origin{CellOrigin::Kind::value, number};
    if (destination.sign) {
        // Beside a marker with its own source, an amount without a sign is just the digits.
        if (number.units >= 0 &&
            mapping_.sources[destination.sign->column].kind != ColumnSource::Kind::sign_marker) {
            origin.kind = CellOrigin::Kind::digits;
        }
        number = number.abs();
    }
    if (number.scale > format.scale.value_or(number.scale)) {
        number = number.reduce_scale(); // drops only zeros
    }
    if (destination.type() == Type::money) {
        number = number.widen(format.scale.value_or(0));
    }
    if (number.overflowed()) {
        return origin;
    }
    if (format.decimal.size() > 1 || (number.units < 0 && !format.negative.minus)) {
        text_ += format_number(number, format);
        return origin;
    }
    append_plain(text_, number);
    if (number.scale > 0) {
        text_.reserve_tail(0)[-number.scale - 1] = format.decimal.front();
    }
    return origin;
}

CellOrigin RowConverter::write_date_time(const DateTime& date_time, ColumnIndex column) {
    const ValueFormat& format = mapping_.destination.columns[column].format;
    const bool is_midnight = date_time.second == 0 &&
                             date_time.fraction.find_first_not_of('0') == std::string_view::npos;
    if (format.type == Type::text) {
        if (is_midnight) {
            append_iso(text_, date_time.day);
        } else {
            append_iso(text_, date_time);
        }
        return {};
    }
    const DateFormat& date_format = format.dates.front();
    if (format.type == Type::date && is_midnight) {
        day_caches_[column].resize(day_cache_size);
        const auto index =
            static_cast<unsigned>((get_year(date_time.day) * 12 + get_month(date_time.day)) * 31 +
                                  get_day_of_month(date_time.day));
        CachedDay& cached = day_caches_[column][index % day_cache_size];
        if (cached.day != date_time.day) {
            cached = {date_time.day, date_format.format({.day = date_time.day})};
        }
        write_text(cached.text);
        return {CellOrigin::Kind::value, {date_time.day}};
    }
    // A date column cannot hold the time of day, and an offset must not be invented. In ISO form,
    // such a cell fails the destination's check.
    const std::string text = date_format.format(date_time);
    if (format.type == Type::date || date_format == DateFormat::iso_datetime() ||
        (!date_time.offset && date_format.parse(text).value_or(DateTime{}).offset)) {
        append_iso(text_, date_time);
    } else {
        write_text(text);
    }
    return {CellOrigin::Kind::value, date_time.get_instant()};
}

} // namespace rowcall

#include "input/xlsx/stored_cell.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "input/xlsx/cell_reference.hpp"
#include "input/xlsx/workbook.hpp"
#include "input/xlsx/xml.hpp"
#include "table/limits.hpp"
#include "value/cell_display.hpp"
#include "value/date_format.hpp"
#include "value/digits.hpp"
#include "value/number.hpp"

namespace rowcall {
namespace {

/// Whether `stored` is canonical already: at most 15 digits, no exponent, no trailing zero.
bool is_canonical_number(std::string_view stored) {
    consume_prefix(stored, "-");
    const std::size_t point = stored.find('.');
    const auto digit_count = static_cast<std::size_t>(std::ranges::count_if(stored, is_digit));
    return digit_count > 0 && digit_count <= spreadsheet_digits && is_digit(stored.front()) &&
           (point == std::string_view::npos
                ? digit_count == stored.size()
                : digit_count + 1 == stored.size() && stored.back() > '0');
}

/// `stored` to the 15 significant digits that a spreadsheet displays, in `out` if it had to change.
std::string_view canonicalize_number(std::string_view stored, std::string& out) {
    const auto exact = is_canonical_number(stored) ? std::nullopt : parse_plain_number(stored);
    if (!exact) {
        return stored;
    }
    const auto digit_count =
        std::ranges::upper_bound(powers_of_ten, exact->abs().units) - powers_of_ten.begin();
    const int surplus = std::max(static_cast<int>(digit_count) - spreadsheet_digits, 0);
    const Int128 kept = round_decimal({exact->units, surplus}, 0).units;
    append_plain(out, Decimal{kept * powers_of_ten[static_cast<std::size_t>(surplus)], exact->scale}
                          .reduce_scale());
    return out;
}

void append_date_time(std::string& out, DateTime date_time) {
    date_time.fraction = date_time.fraction.substr(0, date_time.fraction.find_last_not_of('0') + 1);
    if (date_time.second == 0 && date_time.fraction.empty() && date_time.offset.value_or(0) == 0) {
        append_iso(out, date_time.day);
    } else {
        append_iso(out, date_time);
    }
}

/// A `serial` number counts days; its fraction is accurate to a millisecond. Returns nullopt if it
/// is out of range.
std::optional<Cell> decode_serial(const Decimal& serial, const CellFormat& format, bool from_1904,
                                  std::string& out) {
    using enum FormatSection::Category;
    constexpr std::int64_t per_day = std::int64_t{seconds_per_day} * 1000;
    if (serial.abs() > Decimal{10'000'000}) {
        return std::nullopt;
    }
    const auto milliseconds = static_cast<std::int64_t>(
        round_decimal(round_decimal(serial, 20) * Decimal{per_day}, 0).units);
    const FormatSection& selected = format.select_section(serial);
    const FormatSection& section =
        selected.category == number ? *format.find_date_section() : selected;
    const bool is_time_of_day = milliseconds >= 0 && milliseconds < per_day;
    // A time format may hide a real date, but a day in the first year of the calendar is none.
    if (section.category == duration ||
        (section.category == time && !is_time_of_day && milliseconds < 366 * per_day)) {
        out = format_section_date(section, 0, milliseconds);
        return Cell{out, CellKind::duration};
    }
    if (milliseconds < 0) {
        return std::nullopt;
    }
    const auto second = static_cast<int>(milliseconds % per_day / 1000);
    const std::string fraction =
        milliseconds % 1000 == 0 ? "" : fmt::format("{:03}", milliseconds % 1000);
    if (is_time_of_day && (section.category == time || !from_1904)) { // 1900 has no day 0
        out = fmt::format("{:02}:{:02}:{:02}{}{}", second / 3600, second / 60 % 60, second % 60,
                          fraction.empty() ? "" : ".", fraction);
        return Cell{out, CellKind::time, &format};
    }
    const auto day = convert_serial_to_day(milliseconds / per_day, from_1904);
    if (!day) {
        return std::nullopt;
    }
    append_date_time(out, {.day = *day, .second = second, .fraction = fraction});
    return Cell{out, CellKind::date, &format};
}

Cell decode_number(std::string_view stored, const CellFormat* format, bool from_1904,
                   std::string& out) {
    if (format == nullptr || format->find_date_section() == nullptr) {
        return {canonicalize_number(stored, out), CellKind::number, format};
    }
    if (const auto serial = parse_plain_number(stored)) {
        const FormatSection& section = format->select_section(*serial);
        if (section.category == FormatSection::Category::number &&
            (section.has(FormatToken::Kind::digit) || section.has(FormatToken::Kind::general))) {
            return {canonicalize_number(stored, out), CellKind::number, format};
        }
        if (const auto cell = decode_serial(*serial, *format, from_1904, out)) {
            return *cell;
        }
    }
    // It is formatted as a date, but is no day: neither a date column nor a number column reads it.
    return {canonicalize_number(stored, out), CellKind::date, format};
}

Cell decode_iso_date(std::string_view stored, const CellFormat* format, std::string& out) {
    if (stored.find(':') == 2) {
        return {stored, CellKind::time, format};
    }
    auto date_time = DateFormat::iso_datetime().parse(stored);
    if (!date_time) {
        return {stored, CellKind::date, format};
    }
    if (date_time->zulu) { // a spreadsheet has no time zones, so the Z means nothing
        *date_time = {
            .day = date_time->day, .second = date_time->second, .fraction = date_time->fraction};
    }
    append_date_time(out, *date_time);
    return {out, CellKind::date, format};
}

std::size_t parse_field_index(std::string_view address) {
    const std::size_t column_number = consume_column_number(address);
    if (column_number == 0) {
        refuse_damaged("a cell has no valid address");
    }
    return column_number - 1;
}

} // namespace

std::uint64_t parse_index(std::string_view text) {
    std::uint64_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (error != std::errc() || end != text.data() + text.size()) {
        refuse_damaged("a cell or row has no valid number");
    }
    return index;
}

StoredCell::StoredCell(pugi::xml_node element) {
    for (pugi::xml_attribute attribute = element.first_attribute(); !attribute.empty();
         attribute = attribute.next_attribute()) {
        const char* name = attribute.name();
        if (name[1] != '\0') {
            continue;
        }
        if (name[0] == 'r') {
            field = parse_field_index(attribute.value());
        } else if (name[0] == 't') {
            type = attribute.value();
        } else if (name[0] == 's') {
            style = attribute.value();
        }
    }
    for (pugi::xml_node child = element.first_child(); !child.empty();
         child = child.next_sibling()) {
        const char* name = child.name();
        if (xml::is_named(name, "v")) {
            value = child;
        } else if (xml::is_named(name, "f")) {
            formula = child;
        } else if (xml::is_named(name, "is")) {
            inline_string = child;
        }
    }
}

bool StoredCell::has_zero_value() const {
    const std::string_view text = trim(value.value());
    return type != "s" && (text == "0" || text == "0.0");
}

Cell CellDecoder::decode(const StoredCell& cell) {
    text_.clear();
    if (!cell.inline_string.empty()) {
        xml::append_string(text_, cell.inline_string);
        return decode_text(cell, text_);
    }
    if (!cell.formula.empty() && cell.has_zero_value() && workbook_.has_placeholder_results()) {
        return decode_uncalculated(cell);
    }
    const std::string_view stored = xml::get_text(cell.value, scratch_);
    if (!cell.value.empty() && (cell.type == "str" || cell.type == "inlineStr")) {
        xml::append_unescaped(text_, stored);
        return decode_text(cell, text_);
    }
    const std::string_view value = trim(stored);
    if (value.empty()) {
        return cell.formula.empty() ? Cell{} : decode_uncalculated(cell);
    }
    if (cell.type == "s") {
        return decode_text(cell, workbook_.get_shared_string(parse_index(value)));
    }
    if (cell.type == "n") {
        return decode_number(value, get_format(cell), workbook_.counts_from_1904(), text_);
    }
    if (cell.type == "d") {
        return decode_iso_date(value, get_format(cell), text_);
    }
    if (cell.type == "b") {
        return {value == "0" || value == "false" ? "FALSE" : "TRUE", CellKind::boolean};
    }
    return {value, CellKind::error};
}

const CellFormat* CellDecoder::get_format(const StoredCell& cell) const {
    return workbook_.get_format(cell.style.empty() ? 0 : parse_index(cell.style));
}

Cell CellDecoder::decode_text(const StoredCell& cell, std::string_view text) {
    const CellFormat* format = workbook_.has_text_formats() ? get_format(cell) : nullptr;
    if (format == nullptr || !format->text_section() || trim(text).empty()) {
        return {text};
    }
    text_ = format_section_text(*format->text_section(), text);
    return {text_};
}

Cell CellDecoder::decode_uncalculated(const StoredCell& cell) {
    return {text_.assign("=").append(xml::get_text(cell.formula, scratch_)), CellKind::error};
}

} // namespace rowcall

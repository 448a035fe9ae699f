#include "value/cell_number.hpp"

#include <algorithm>

#include "value/currency_symbol.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

bool has_other_currency(const FormatSection& section, const NumberFormat& column_format) {
    return !section.currency.empty() && !column_format.symbols.empty() &&
           std::ranges::none_of(column_format.symbols, [&](const std::string& symbol) {
               return can_be_same_currency(symbol, section.currency);
           });
}

/// Whether the signs that `format` writes only repeat the stored sign.
bool shows_stored_sign(const CellFormat& format, const Negatives& negative) {
    const std::vector<FormatSection>& sections = format.sections();
    if (std::ranges::all_of(
            sections, [](const auto& section) { return section.sign_mark == SignMark::none; })) {
        return true;
    }
    const bool reads_words = negative.dr || negative.cr;
    const SignMark negative_word = negative.dr ? SignMark::debit : SignMark::credit;
    const FormatSection& for_negative = format.select_section(Decimal{-1});
    // The third of three sections displays only zero, unless there are explicit conditions.
    const FormatSection& for_zero = format.select_section({});
    const bool has_zero_section = sections.size() == 3 && sections[0].condition->limit.is_zero() &&
                                  sections[1].condition->limit.is_zero();
    return std::ranges::all_of(sections, [&](const FormatSection& section) {
        if (has_zero_section && &section == &for_zero && &section != &for_negative &&
            &section != &format.select_section(Decimal{1})) {
            return true;
        }
        if (!section.shows_minus) { // it displays only negative numbers
            return !reads_words || !section.has_sign_word() || section.sign_mark == negative_word;
        }
        if (!section.has_sign_word()) {
            return section.sign_mark == SignMark::none;
        }
        return !for_negative.shows_minus && section.sign_mark != for_negative.sign_mark &&
               (!reads_words || section.sign_mark != negative_word);
    });
}

/// `stored` with the sign that `section` displays, read like a written one.
std::expected<Decimal, NumberCellError> apply_displayed_sign(const Decimal& stored,
                                                             const FormatSection& section,
                                                             const Negatives& negative) {
    if (stored.units < 0 && section.shows_minus) {
        if (section.sign_mark != SignMark::none) {
            return std::unexpected(NumberCellError::double_sign);
        }
        return stored;
    }
    bool is_declared = true;
    bool is_negative = true;
    switch (section.sign_mark) {
    case SignMark::none: is_negative = false; break;
    case SignMark::minus: break;
    case SignMark::trailing_minus: is_declared = negative.trailing_minus || stored.units < 0; break;
    case SignMark::brackets: is_declared = negative.brackets || stored.units < 0; break;
    case SignMark::debit:
    case SignMark::credit:
        is_declared = negative.dr || negative.cr;
        is_negative = section.sign_mark == SignMark::debit ? negative.dr : negative.cr;
    }
    if (!is_declared) {
        return std::unexpected(NumberCellError::undeclared_sign);
    }
    return is_negative ? -stored.abs() : stored.abs();
}

std::expected<Decimal, NumberCellError> apply_cell_format(Decimal number, const CellFormat& format,
                                                          const NumberFormat& column_format) {
    const FormatSection& section = format.select_section(number);
    if (has_other_currency(section, column_format)) {
        return std::unexpected(NumberCellError::other_currency);
    }
    if (section.percent_count > 0 && has_percent_symbol(column_format)) {
        const int shift = 2 * section.percent_count;
        number = number.widen(shift);
        if (number.overflowed()) {
            return std::unexpected(NumberCellError::precision);
        }
        number.scale -= shift;
    }
    if (number.is_zero() || shows_stored_sign(format, column_format.negative)) {
        return number;
    }
    return apply_displayed_sign(number, section, column_format.negative);
}

std::expected<Decimal, NumberCellError> remove_residue(const Decimal& stored,
                                                       std::optional<int> scale) {
    const Decimal too_long{powers_of_ten[std::max(spreadsheet_digits - scale.value_or(0), 0)]};
    const Decimal number = scale ? round_decimal(stored, *scale) : stored;
    const Decimal residue_limit{1, std::max(6, scale.value_or(0) + 3)};
    if (number.abs() >= too_long || (stored - number).abs() >= residue_limit) {
        return std::unexpected(NumberCellError::precision);
    }
    return number;
}

} // namespace

std::expected<Decimal, NumberCellError> read_number_cell(const Cell& cell,
                                                         const NumberFormat& column_format) {
    const auto stored = parse_plain_number(cell.text);
    if (!stored) {
        return std::unexpected(NumberCellError::precision);
    }
    const auto displayed =
        cell.format != nullptr ? apply_cell_format(*stored, *cell.format, column_format) : *stored;
    return displayed.and_then(
        [&](const Decimal& number) { return remove_residue(number, column_format.scale); });
}

bool affects_number(const CellFormat& format, const NumberFormat& column_format) {
    return !shows_stored_sign(format, column_format.negative) ||
           std::ranges::any_of(format.sections(), [&](const FormatSection& section) {
               return has_other_currency(section, column_format) ||
                      (section.percent_count > 0 && has_percent_symbol(column_format));
           });
}

bool has_percent_symbol(const NumberFormat& column_format) {
    return std::ranges::contains(column_format.symbols, std::string_view("%"));
}

} // namespace rowcall

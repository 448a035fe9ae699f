#include "convert/cell_validator.hpp"

#include <algorithm>

#include "text/garbled_text.hpp"
#include "text/text.hpp"
#include "value/cell_display.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// Whether `value` compares with `bound` as `wrong_side`, or equals an exclusive bound.
bool is_beyond(const std::optional<Bound>& bound, const Value& value,
               std::weak_ordering wrong_side) {
    if (!bound) {
        return false;
    }
    const std::weak_ordering side =
        (bound->is_day ? Decimal{value.day} : value.number) <=> bound->value;
    return side == wrong_side || (bound->exclusive && std::is_eq(side));
}

/// A workbook's number with more whole digits than a spreadsheet keeps.
bool has_lost_digits(Cell cell) {
    const auto number = cell.kind == CellKind::number ? parse_plain_number(cell.text) : Decimal{};
    return !number || number->abs() >= Decimal{powers_of_ten[spreadsheet_digits]};
}

/// A date cell that hides its day or year, as a spreadsheet shows what it made of "1-2".
bool is_partial_date(const Cell& cell) {
    const FormatSection* section = cell.kind == CellKind::date ? find_section(cell) : nullptr;
    return section != nullptr && section->category == FormatSection::Category::date &&
           (!section->has(FormatToken::Kind::day) || !section->has(FormatToken::Kind::year));
}

} // namespace

CellValidator::CellValidator(const ColumnPlan& plan) : plan_(plan), column_(*plan.column) {
    if (column_.pattern) {
        pattern_ = column_.pattern->clone_unshared();
    }
}

Cell CellValidator::apply_display(const Cell& cell) {
    const bool reads_display = column_.type() == Type::text ||
                               (!is_number(column_.type()) && cell.kind == CellKind::number &&
                                cell.format->is_identifier());
    if (!reads_display) {
        return cell;
    }
    const std::string displayed = format_displayed(cell, DisplayPrecision::full);
    const std::size_t padded_size = displayed.size() + 2 * simd_padding;
    auto* const buffer = static_cast<char*>(displayed_texts_->allocate(padded_size, 1));
    std::fill_n(buffer, padded_size, ' ');
    return {{buffer + simd_padding, displayed.copy(buffer + simd_padding, displayed.size())}};
}

CellResult CellValidator::validate(Cell stored, bool is_clean_utf8) {
    const Cell cell = stored.format == nullptr ? stored : apply_display(stored);
    CellResult cell_result{.text = column_.keeps_padding ? cell.text : trim(cell.text)};
    const std::string_view& text = cell_result.text;
    const bool is_padded = !column_.trim && text.size() != cell.text.size();
    const auto make_result = [&](CellState state, std::optional<FindingCode> code) {
        cell_result.state = state;
        cell_result.code = code;
        return cell_result;
    };
    if (!is_clean_utf8 && !is_valid_utf8(text)) {
        return make_result(CellState::parse_failed, FindingCode::bad_encoding);
    }
    if (text.empty() ? column_.empty_is_blank : std::ranges::contains(column_.blank_values, text)) {
        if (!column_.may_be_blank() && !(text.empty() && column_.fill_down)) {
            return make_result(CellState::parse_failed, FindingCode::missing_value);
        }
        return make_result(CellState::blank,
                           is_padded ? std::optional(FindingCode::padded) : std::nullopt);
    }
    const bool is_declared =
        plan_.values && column_.type() == Type::text && is_listed(*plan_.values, {}, text);
    if (!is_declared && (cell.kind == CellKind::error || is_spreadsheet_error(trim(text))) &&
        !column_.allows(FindingCode::spreadsheet_error)) {
        return make_result(CellState::parse_failed, FindingCode::spreadsheet_error);
    }
    if (column_.type() != Type::text) {
        const auto value = read_value({text, cell.kind, cell.format}, column_.format);
        if (!value || (column_.is_unsigned() && (value->number.units < 0 || text.contains('+')))) {
            return make_result(CellState::parse_failed,
                               get_value_type(column_.type()).get_parse_error_code());
        }
        cell_result.value = *value;
    } else if (const auto code =
                   is_declared ? std::nullopt : validate_text(stored, trim(text), is_clean_utf8)) {
        return make_result(code == FindingCode::mangled_id ? CellState::parse_failed
                                                           : CellState::constraint_failed,
                           code);
    }
    if (const TextValidator* validator = column_.format.validator) {
        const auto identifier = validator->parse(
            text, TextValidator::Buffer(&identifier_[simd_padding], max_identifier_size));
        if (!identifier) {
            return make_result(CellState::parse_failed, FindingCode::bad_identifier);
        }
        cell_result.text = *identifier;
    }
    if (is_padded) {
        return make_result(CellState::constraint_failed, FindingCode::padded);
    }
    const auto code = column_.sign ? std::nullopt : check_constraints(cell_result.value, text);
    const bool is_rejected = code && column_.severity == Severity::error;
    return make_result(is_rejected ? CellState::constraint_failed : CellState::valid, code);
}

std::optional<FindingCode> CellValidator::validate_text(const Cell& cell, std::string_view text,
                                                        bool is_clean_utf8) const {
    // Untrimmed, because a garbled "à" ends in a no-break space.
    if (!is_clean_utf8 && !column_.allows(FindingCode::garbled_text) &&
        find_garbled_text(cell.text)) {
        return FindingCode::garbled_text;
    }
    if (!is_clean_utf8 && has_control_character(cell.text) &&
        !column_.allows(FindingCode::control_character)) {
        return FindingCode::control_character;
    }
    if ((is_mangled_id(text) || has_lost_digits(cell) || is_partial_date(cell)) &&
        !column_.allows(FindingCode::mangled_id)) {
        return FindingCode::mangled_id;
    }
    if (!column_.allows(FindingCode::formula_text) && is_formula(text)) {
        return FindingCode::formula_text;
    }
    if (column_.multiline == false && std::ranges::any_of(text, is_line_end)) {
        return FindingCode::line_break;
    }
    return std::nullopt;
}

bool CellValidator::is_listed(const KeySet& set, const Value& value, std::string_view text) {
    key_.clear();
    if (column_.type() == Type::text) {
        append_key(key_, text);
    } else {
        append_key(key_, value.number);
    }
    return set.find(hash_key(key_.view())) != nullptr;
}

std::optional<FindingCode> CellValidator::check_constraints(const Value& value,
                                                            std::string_view text) {
    if (is_beyond(plan_.min, value, std::weak_ordering::less) ||
        is_beyond(plan_.max, value, std::weak_ordering::greater)) {
        return FindingCode::out_of_range;
    }
    if (plan_.values && !is_listed(*plan_.values, value, text)) {
        return FindingCode::not_allowed;
    }
    if (plan_.master_list && !is_listed(*plan_.master_list, value, text)) {
        return FindingCode::unknown_code;
    }
    if (column_.min_length || column_.max_length) {
        const std::size_t length = count_characters(text);
        if (length < column_.min_length.value_or(0) ||
            length > column_.max_length.value_or(length)) {
            return FindingCode::bad_length;
        }
    }
    std::string scratch;
    if (pattern_ && !pattern_->matches_whole(normalize_nfc(text, scratch))) {
        return FindingCode::bad_pattern;
    }
    return std::nullopt;
}

} // namespace rowcall

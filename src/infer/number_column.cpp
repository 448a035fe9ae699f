// Chooses the number format that parses most cells, and then the type that suits their decimals.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "infer/column_type.hpp"
#include "infer/vocabulary.hpp"
#include "text/pattern.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/common_formats.hpp"
#include "value/currency_symbol.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr int money_scale = 2;

/// Whether amounts with `symbol` are usually whole. Shift JIS has its yen sign at the backslash.
bool has_no_minor_unit(std::string_view symbol) {
    return symbol == "\\" || std::ranges::any_of(std::array{"JPY", "KRW", "VND", "IDR", "HUF"},
                                                 [&](const char* code) {
                                                     return can_be_same_currency(symbol, code);
                                                 });
}

/// How one number format parses a column.
struct NumberFit {
    NumberFormat format;
    std::uint64_t count = 0;
    std::map<int, std::uint64_t> counts_by_scale;
    std::uint64_t thousands_like_count = 0; ///< cells such as 1.200, with three decimals
    bool has_separator = false;             ///< a point or comma occurs
    bool has_non_digit = false;
    bool has_leading_zero = false;
    std::set<std::size_t> digit_counts; ///< of the cells that are only digits

    void add(std::string_view shape, std::uint64_t cell_count,
             const std::optional<Decimal>& number) {
        if (!number || cell_count == 0) {
            return;
        }
        count += cell_count;
        counts_by_scale[number->scale] += cell_count;
        const Int128 units = number->abs().units; // a shape's digits are ones
        thousands_like_count +=
            number->scale == 3 && units > 1'000 && units < 1'000'000 ? cell_count : 0;
        has_separator = has_separator || shape.find_first_of(".,") != std::string_view::npos;
        if (std::ranges::all_of(shape, is_digit)) {
            digit_counts.insert(shape.size());
            has_leading_zero = has_leading_zero || shape.starts_with("01");
        } else {
            has_non_digit = true;
        }
    }
    int get_max_scale() const {
        return counts_by_scale.empty() ? 0 : counts_by_scale.rbegin()->first;
    }
    std::uint64_t count_scales(int min_scale, int max_scale) const {
        std::uint64_t total = 0;
        for (const auto& [scale, cell_count] : counts_by_scale) {
            total += scale >= min_scale && scale <= max_scale ? cell_count : 0;
        }
        return total;
    }
};

/// The signs and symbols of a column. A symbol of another currency in a few cells is left out, so
/// that those cells remain errors.
NumberFormat infer_affixes(const ColumnProfile& profile, ColumnType& result) {
    std::map<std::string, std::uint64_t> symbol_counts;
    bool has_unmarked_amount = false;
    bool has_exponent = false;
    NumberFormat format;
    for (const auto& [shape, shape_profile] : profile.shapes) {
        has_exponent =
            has_exponent || (fold_name(shape).contains("1e-") && parse_plain_number(shape));
        if (const auto affixes = parse_common_number(shape) ? find_affixes(shape) : std::nullopt) {
            for (const auto& [name, flag] : negative_names) {
                format.negative.*flag |= affixes->negatives.*flag;
            }
            if (!affixes->symbol.empty()) {
                symbol_counts[affixes->symbol] += shape_profile.count;
            }
            has_unmarked_amount |= !affixes->negatives.dr && !affixes->negatives.cr &&
                                   shape.contains('1') && !shape.starts_with('0');
        }
    }
    // A lone marker is the exception among unmarked amounts; otherwise a debit is negative.
    if (format.negative.dr || format.negative.cr) {
        format.negative.cr = !format.negative.dr && has_unmarked_amount;
        format.negative.dr = !format.negative.cr;
        result.notes.push_back(fmt::format("Amounts marked {} are read as negative.",
                                           format.negative.dr ? "DR" : "CR"));
    }
    format.exponent = has_exponent;
    if (symbol_counts.empty()) {
        return format;
    }
    const std::string main_symbol =
        std::ranges::max_element(symbol_counts, {}, [](const auto& entry) {
            return entry.second;
        })->first;
    std::uint64_t foreign_count = 0;
    for (const auto& [symbol, count] : symbol_counts) {
        foreign_count += can_be_same_currency(symbol, main_symbol) ? 0 : count;
    }
    result.has_mixed_currencies = 20 * foreign_count > profile.filled_count;
    for (const auto& [symbol, count] : symbol_counts) {
        if (result.has_mixed_currencies || can_be_same_currency(symbol, main_symbol)) {
            format.symbols.push_back(symbol);
        }
    }
    std::ranges::stable_sort(format.symbols, std::greater(), &std::string::size);
    return format;
}

NumberFit fit_number_format(const ColumnProfile& profile, const NumberFormat& format) {
    NumberFit fit{format};
    for (const auto& [shape, shape_profile] : profile.shapes) {
        fit.add(shape, shape_profile.count, parse_number(shape, format));
    }
    for (const auto& [shape, count] : profile.number_shapes) {
        // A workbook drops trailing zeros, and 13 or more decimals are mostly binary residue.
        const auto number = parse_plain_number(shape);
        const bool is_cents = number && (number->scale == 1 || number->scale > 12);
        const bool had_separator = fit.has_separator;
        fit.add(shape, count, is_cents ? Decimal{1, money_scale} : number);
        fit.has_separator = had_separator;
    }
    fit.thousands_like_count = profile.number_shapes.empty() ? fit.thousands_like_count : 0;
    return fit;
}

/// The fits that parse most cells, one for each decimal separator that reads them differently.
std::vector<NumberFit> select_number_fits(const ColumnEvidence& column, NumberFormat base,
                                          const Conventions& conventions) {
    if (const auto& usual = conventions.number_format) { // the first fit wins a tie
        base.decimal = usual->decimal;
        base.grouping = usual->grouping;
        base.indian_groups = usual->indian_groups;
    }
    std::vector<NumberFit> fits;
    for (const NumberFormat& format : with_common_separators(base)) {
        NumberFit fit = fit_number_format(column.profile, format);
        if (fits.empty() || fit.count > fits.front().count) {
            fits = {std::move(fit)};
        } else if (fits.size() == 1 && fit.count == fits.front().count && fit.has_separator &&
                   fit.format.decimal != fits.front().format.decimal) {
            fits.push_back(std::move(fit));
        }
    }
    if (fits.size() == 2) {
        const auto keep_if = [&](auto predicate) {
            if (std::ranges::count_if(fits, predicate) == 1) {
                std::erase_if(fits, std::not_fn(predicate));
            }
        };
        keep_if([&](const NumberFit& fit) {
            return conventions.number_format &&
                   fit.format.decimal == conventions.number_format->decimal;
        });
        if (conventions.has_whole_amounts || std::ranges::any_of(base.symbols, has_no_minor_unit)) {
            keep_if([](const NumberFit& fit) { return fit.get_max_scale() == 0; });
        }
    }
    return fits;
}

Settings make_number_settings(const NumberFormat& format, Type type) {
    Settings settings;
    if (format.decimal != "." && (type != Type::integer || !format.grouping.empty())) {
        settings.push_back(make_text_setting("decimal", format.decimal));
    }
    if (!format.grouping.empty()) {
        settings.push_back(make_text_setting("grouping", format.grouping));
    }
    if (format.indian_groups) {
        settings.push_back(make_text_setting("group_sizes", "indian"));
    }
    std::vector<std::string> negatives;
    for (const auto& [name, flag] : negative_names) {
        if (format.negative.*flag) {
            negatives.emplace_back(name);
        }
    }
    if (negatives != std::vector<std::string>{"minus"}) {
        settings.push_back(make_text_or_list_setting("negative", negatives));
    }
    if (!format.symbols.empty()) {
        settings.push_back(make_text_or_list_setting("symbol", format.symbols));
    }
    if (type == Type::money && format.scale.value_or(money_scale) != money_scale) {
        settings.push_back(make_integer_setting("scale", format.scale.value_or(money_scale)));
    }
    if (type == Type::decimal && format.exponent) {
        settings.push_back(make_flag_setting("exponent"));
    }
    return settings;
}

/// Nullopt for whole numbers that nobody adds up.
std::optional<Type> infer_whole_number_type(const ColumnEvidence& column, const NumberFit& fit,
                                            const Conventions& conventions) {
    constexpr std::size_t max_count_digits = 6;
    constexpr std::size_t max_amount_digits = 9;
    const std::string& header = column.header;
    if (has_money_name(header) || !fit.format.symbols.empty()) {
        return has_term(header, Term::unit_value) || std::ranges::contains(fit.format.symbols, "%")
                   ? Type::decimal
                   : Type::money;
    }
    if (has_identifier_name(header) || has_term(header, Term::party) ||
        has_term(header, Term::time) || has_term(header, Term::category) || fit.has_leading_zero ||
        10 * fit.count < 9 * column.count_values()) {
        return std::nullopt;
    }
    if (has_term(header, Term::quantity)) {
        return Type::integer;
    }
    // Codes are long or have one length, and have no sign or separator.
    const std::size_t max_size = fit.digit_counts.empty() ? 0 : *fit.digit_counts.rbegin();
    const bool is_variable = fit.has_non_digit || fit.digit_counts.size() > 1;
    if (conventions.lacks_amounts && is_variable && max_size <= max_amount_digits) {
        return Type::money;
    }
    if (!fit.has_non_digit && (header.empty() || max_size > max_count_digits ||
                               (max_size > 2 && (!is_variable || conventions.number_format)))) {
        return std::nullopt;
    }
    // Beside amounts, an unknown column may have decimals next time.
    return conventions.number_format ? Type::decimal : Type::integer;
}

std::optional<Type> infer_number_type(const ColumnEvidence& column, const NumberFit& fit,
                                      const Conventions& conventions) {
    const std::string& header = column.header;
    const int max_scale = fit.get_max_scale();
    if (max_scale == 0) {
        return infer_whole_number_type(column, fit, conventions);
    }
    const std::vector<std::string> words = split_words(header);
    const bool is_code =
        !words.empty() && has_identifier_name(header) &&
        (has_term(words.back(), Term::identifier) || has_term(words.back(), Term::account));
    const bool has_cents = fit.count_scales(money_scale, money_scale) == fit.count &&
                           column.profile.shapes.size() != 1;
    const bool is_signed = std::ranges::any_of(
        column.values, [](const std::string& value) { return value.contains('-'); });
    if ((is_code || (words.size() == 1 && has_term(header, Term::time))) && !is_signed &&
        (!has_cents || !is_code) && fit.format.symbols.empty()) {
        return std::nullopt;
    }
    const bool is_measure = has_term(header, Term::quantity) && !has_money_name(header);
    if (is_measure || fit.format.exponent || std::ranges::contains(fit.format.symbols, "%")) {
        return Type::decimal;
    }
    const std::uint64_t long_count = fit.count_scales(money_scale + 1, INT32_MAX);
    if (long_count == 0) {
        return max_scale == money_scale || has_money_name(header) || !fit.format.symbols.empty()
                   ? Type::money
                   : Type::decimal;
    }
    if (has_term(header, Term::unit_value)) {
        return Type::decimal;
    }
    const bool has_one_scale = fit.counts_by_scale.size() == 1 && max_scale <= 4;
    // A rare 1.200 among cents is a mistake; other long fractions come from arithmetic.
    return (20 * long_count <= fit.count && fit.thousands_like_count == long_count) ||
                   (has_one_scale && has_money_name(header))
               ? Type::money
               : Type::decimal;
}

/// The first sample value with three digits after a point or comma.
std::string find_thousands_example(const ColumnEvidence& column) {
    static const Pattern thousands(R"([.,]\d{3}(?:\D|$))");
    const auto found = std::ranges::find_if(
        column.values, [](const std::string& value) { return thousands.occurs_in(value); });
    return found != column.values.end() ? *found : "1.200";
}

Choice make_separator_choice(const ColumnEvidence& column, const std::vector<NumberFit>& fits,
                             ColumnType& result) {
    const std::string example = find_thousands_example(column);
    Choice choice{fmt::format(
        "Which is the decimal separator? A number such as {} has two readings.", example)};
    for (const NumberFit& fit : fits) {
        NumberFormat format = fit.format;
        format.scale = std::max(fit.get_max_scale(), money_scale);
        Settings settings{make_text_setting("decimal", format.decimal)};
        for (ConfigNode& setting : make_number_settings(format, result.type)) {
            const bool is_shared = setting.key == "negative" || setting.key == "symbol";
            put_setting(is_shared ? result.settings : settings, std::move(setting));
        }
        const auto value = parse_number(example, format);
        choice.options.push_back(
            {value ? fmt::format("{} is {}", example, value->reduce_scale().to_string())
                   : fmt::format("{} is an error", example),
             std::move(settings)});
    }
    return choice;
}

/// Whether amounts in cents stand beside several such as 1.400, which may be whole thousands.
bool has_thousands_among_cents(const ColumnEvidence& column, const NumberFit& fit) {
    const std::uint64_t cents_count = fit.count_scales(money_scale, money_scale);
    const bool drops_trailing_zeros = std::ranges::none_of(column.values, [&](const auto& value) {
        const auto number = parse_number(value, fit.format);
        return number && number->scale == 3 && number->units % 10 == 0;
    });
    return cents_count > 0 && fit.thousands_like_count == fit.count_scales(3, INT32_MAX) &&
           20 * fit.thousands_like_count > fit.count && fit.count_scales(1, 1) == 0 &&
           !drops_trailing_zeros && !has_term(column.header, Term::unit_value) &&
           !has_term(column.header, Term::quantity);
}

} // namespace

std::optional<ColumnType> infer_number_column(const ColumnEvidence& column,
                                              const Conventions& conventions,
                                              std::optional<Type> forced_type) {
    ColumnType result;
    const std::vector<NumberFit> fits =
        select_number_fits(column, infer_affixes(column.profile, result), conventions);
    const NumberFit& fit = fits.front();
    std::uint64_t number_count = fit.count; // in any format
    if (fit.has_separator) {
        number_count = 0;
        for (const auto& [shape, shape_profile] : column.profile.shapes) {
            number_count += parse_common_number(shape) ? shape_profile.count : 0;
        }
    }
    const std::uint64_t value_count = column.count_values();
    const bool holds_numbers = 2 * std::max(number_count, fit.count) > value_count ||
                               (has_money_name(column.header) && 3 * fit.count >= value_count);
    const auto type = forced_type     ? forced_type
                      : holds_numbers ? infer_number_type(column, fit, conventions)
                                      : std::nullopt;
    if (!type) {
        return std::nullopt;
    }
    result.type = *type;
    if (fits.size() > 1 && result.type != Type::integer) {
        result.type =
            forced_type.value_or(has_money_name(column.header) ? Type::money : Type::decimal);
        result.choice = make_separator_choice(column, fits, result);
        return result;
    }

    NumberFormat format = fit.format;
    if (const auto& usual = conventions.number_format; usual && result.type == Type::money) {
        for (const auto& [name, flag] : negative_names) {
            format.negative.*flag |= usual->negative.*flag && name != "dr" && name != "cr";
        }
        format.symbols = value_count == 0 ? usual->symbols : format.symbols;
    }
    if (result.type == Type::integer && !fit.has_non_digit) {
        format = {};
    }
    if (!forced_type && has_thousands_among_cents(column, fit)) {
        const std::string example = find_thousands_example(column);
        result.type = Type::money;
        result.choice =
            Choice{fmt::format("Most amounts have two decimals. Does {} have three?", example),
                   {{"no: such cells are errors in the file",
                     {make_integer_setting("scale", money_scale)}},
                    {"yes: amounts may have three decimals", {make_integer_setting("scale", 3)}}}};
    } else if (forced_type || fit.counts_by_scale.size() == 1) {
        format.scale = std::max(fit.get_max_scale(), money_scale);
    } else if (result.type == Type::decimal &&
               2 * fit.count_scales(money_scale, money_scale) > fit.count &&
               fit.get_max_scale() > money_scale) {
        result.notes.push_back(fmt::format(
            "Some cells have up to {} decimals, so the type is not money.", fit.get_max_scale()));
    }
    result.settings = make_number_settings(format, result.type);
    result.shows_decimal_separator = fit.has_separator;
    result.number_format = std::move(format);
    return result;
}

} // namespace rowcall

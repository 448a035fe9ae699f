// What a bad cell or header was probably meant to be.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "convert/cell_validator.hpp"
#include "hints/hints.hpp"
#include "schema/toml_lines.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_suggestions = 5;

/// The ASCII character that this one is easily taken for.
std::optional<char> find_ascii_lookalike(std::int32_t code) {
    constexpr std::u32string_view others =
        U"\u2010\u2011\u2012\u2013\u2014\u2212\u2018\u2019\u00B4\u201C\u201D\u2044\u2215\u201A"
        U"\u0410\u0412\u0415\u041A\u041C\u041D\u041E\u0420\u0421\u0422\u0425"
        U"\u0430\u0435\u043E\u0440\u0441\u0443\u0445\u0456\u0391\u0392\u0395\u039F\u03BF";
    constexpr std::string_view ascii = "------'''\"\"//,ABEKMHOPCTXaeopcyxiABEOo";
    static_assert(others.size() == ascii.size());
    constexpr std::int32_t full_width_offset = 0xFEE0;
    if (code > full_width_offset + ' ' && code <= full_width_offset + '~') {
        return static_cast<char>(code - full_width_offset);
    }
    const std::size_t found = others.find(static_cast<char32_t>(code));
    return found == std::u32string_view::npos ? std::nullopt : std::optional(ascii[found]);
}

/// The value with the leading zeros that would make it good, if some number of them does.
std::optional<std::string> restore_leading_zeros(std::string_view value, CellValidator& validator) {
    constexpr std::size_t max_code_size = 20;
    if (value.empty() || !std::ranges::all_of(value, is_digit)) {
        return std::nullopt;
    }
    for (std::string padded = "0" + std::string(value); padded.size() <= max_code_size;
         padded.insert(0, "0")) {
        if (validator.accepts({padded})) {
            return padded;
        }
    }
    return std::nullopt;
}

/// A valid text that differs from `value` only in case, or by one edit. The cost does not depend on
/// the size of the master list.
std::optional<std::string> find_valid_neighbour(const std::string& value,
                                                CellValidator& validator) {
    constexpr std::size_t max_value_size = 40;
    constexpr std::string_view alphabet =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_./ ";
    if (value.size() > max_value_size) {
        return std::nullopt;
    }
    std::vector<std::string> candidates{to_upper_case(value), fold_name(value)};
    for (std::size_t offset = 0; offset + 1 < value.size(); ++offset) {
        std::string& swapped = candidates.emplace_back(value);
        std::swap(swapped[offset], swapped[offset + 1]);
    }
    for (std::size_t offset = value.size() + 1; offset-- > 0;) {
        candidates.emplace_back(value).erase(offset, 1);
        for (const char byte : alphabet) {
            candidates.emplace_back(value).replace(offset, 1, 1, byte);
            candidates.emplace_back(value).insert(offset, 1, byte);
        }
    }
    const auto found = std::ranges::find_if(candidates, [&](const std::string& candidate) {
        return !candidate.empty() && trim(candidate) == candidate && validator.accepts({candidate});
    });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

std::vector<std::string> get_distinct_values(const Hint& hint) {
    std::vector<std::string> values;
    std::set<std::string_view> seen;
    for (const std::string& value : hint.sample()) {
        if (seen.insert(trim(value)).second) {
            values.emplace_back(trim(value));
        }
    }
    return values;
}

} // namespace

void hint_lost_zeros(Hint& hint, const ColumnPlan& plan) {
    CellValidator validator(plan);
    for (const std::string& value : get_distinct_values(hint)) {
        if (const auto padded = restore_leading_zeros(value, validator)) {
            hint.add_line(
                fmt::format("{} would be right as {}: a spreadsheet drops leading zeros. Format "
                            "the column as text, and enter the codes again.",
                            quote_text(value), quote_text(*padded)));
            return;
        }
    }
}

void hint_odd_characters(Hint& hint) {
    std::set<std::int32_t> named;
    for (const std::string& value : hint.sample()) {
        // In a word of another script, its letters are no look-alikes.
        const bool is_mostly_ascii = value.size() < 2 * count_characters(value) ||
                                     hint.cause().code == FindingCode::bad_number;
        for (std::string_view rest = trim(value);
             !rest.empty() && named.size() < max_suggestions;) {
            const auto [code, valid] = consume_character(rest);
            const auto counterpart =
                is_mostly_ascii || code > 0x2000 ? find_ascii_lookalike(code) : std::nullopt;
            if (valid && (counterpart || is_invisible(code)) && named.insert(code).second) {
                hint.add_line(fmt::format(
                    "{} holds U+{:04X}, which {}.", quote_text(value), code,
                    counterpart
                        ? fmt::format("looks like {} but is another character", *counterpart)
                        : "cannot be seen"));
            }
        }
    }
}

void hint_nearest_values(Hint& hint, const ColumnPlan& plan) {
    const Column& column = *plan.column;
    if (column.type() != Type::text) {
        return;
    }
    hint_lost_zeros(hint, plan);
    constexpr std::size_t max_compared_list_size = 2'000;
    constexpr std::size_t max_examined_value_count = 20;
    const bool uses_list = hint.cause().code == FindingCode::unknown_code;
    const bool is_long_list = uses_list && plan.master_list->size() > max_compared_list_size;
    std::vector<std::string> allowed = uses_list ? std::vector<std::string>() : column.values;
    if (uses_list && !is_long_list) {
        plan.master_list->for_each(
            [&](std::string_view key, bool) { allowed.emplace_back(consume_key_part(key).text); });
    }
    CellValidator validator(plan);
    const std::vector<std::string> values = get_distinct_values(hint);
    std::size_t suggestion_count = 0;
    for (std::size_t i = 0; i < std::min(values.size(), max_examined_value_count) &&
                            suggestion_count < max_suggestions;
         ++i) {
        if (restore_leading_zeros(values[i], validator)) {
            continue;
        }
        if (const auto closest = is_long_list ? find_valid_neighbour(values[i], validator)
                                              : find_closest_match(values[i], allowed)) {
            hint.add_line(fmt::format("The nearest allowed value to {} is {}.",
                                      quote_text(values[i]), quote_text(*closest)));
            ++suggestion_count;
        }
    }
    if (suggestion_count > 0 && hint.cause().code == FindingCode::not_allowed &&
        allowed.size() + values.size() <= 20) {
        allowed.append_range(values);
        hint.add_line(
            "Correct the cells. If they are right as they are, put this in the column's schema:");
        hint.add_schema_line(format_toml_list("values", allowed));
    }
}

void hint_nearest_header(Hint& hint, const Column& column) {
    const Header& header = *hint.sources().facts.header;
    if (header.found == 0) {
        hint.add_line(
            "No line has the name of any column. Check that this is the right file and schema. If "
            "the file has no header, put this under [file]:");
        hint.add_schema_line("header = false");
        return;
    }
    std::vector<std::string> undeclared;
    const auto columns = header.map_fields_to_columns();
    for (std::size_t field = 0; field < columns.size() && undeclared.size() < hint_sample_size / 10;
         ++field) {
        if (!columns[field] && !trim(header.names[field]).empty()) {
            undeclared.emplace_back(trim(header.names[field]));
        }
    }
    auto closest = find_closest_match(column.name, undeclared);
    const bool is_only_one_missing =
        header.required_found + 1 == static_cast<std::size_t>(std::ranges::count(
                                         hint.schema().columns, false, &Column::optional));
    if (!closest && undeclared.size() == 1 && is_only_one_missing) {
        closest = undeclared.front();
    }
    if (closest) {
        std::vector<std::string> aliases = column.aliases;
        aliases.push_back(*closest);
        hint.add_line(
            fmt::format("The file has a column {}. If that is the same, rename it, or put this in "
                        "the column's schema:",
                        quote_text(*closest)));
        hint.add_schema_line(format_toml_list("aliases", aliases));
    }
}

} // namespace rowcall

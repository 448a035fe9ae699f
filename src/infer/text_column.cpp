// Text columns: identifier types, and short lists of allowed values.
#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "infer/cell_class.hpp"
#include "infer/column_type.hpp"
#include "infer/vocabulary.hpp"
#include "text/pattern.hpp"
#include "text/text.hpp"
#include "types/registry.hpp"
#include "types/text_validator.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

struct IdentifierEvidence {
    std::string_view type_name;
    std::string_view header_words; ///< separated by spaces
    std::size_t min_unnamed_count; ///< the distinct valid values that replace a header word
};

// Any eight capitals may pass for a BIC, and every tenth number for a GTIN.
constexpr IdentifierEvidence identifier_evidence[] = {
    {"iban", "iban", 5},
    {"vat-id", "vat ust ustid uid tva iva btw nip", 5},
    {"gtin", "gtin ean upc barcode ean13", 8},
    {"bic", "bic swift", SIZE_MAX},
    {"currency", "", 2},
};

bool has_identifier_word(const std::string& header, const IdentifierEvidence& evidence) {
    if (evidence.type_name == "currency") {
        return has_term(header, Term::currency);
    }
    const std::vector<std::string> words = split_words(header);
    // "IBAN or account number" allows other values.
    const bool has_alternative = header.contains('/') && evidence.type_name == "iban";
    return !has_alternative &&
           std::ranges::any_of(evidence.header_words | std::views::split(' '), [&](auto word) {
               return std::ranges::contains(words, std::string_view(word));
           });
}

/// The identifier type that the values bear out. Invalid values must be a minority, and must be
/// mistyped identifiers rather than values of another kind.
std::string_view find_identifier_type(const ColumnEvidence& column) {
    std::set<std::string_view> values(column.values.begin(), column.values.end());
    for (const auto& [value, count] : column.profile.value_counts) {
        values.insert(value);
    }
    std::erase_if(values, is_placeholder);
    for (const IdentifierEvidence& evidence : identifier_evidence) {
        const TextValidator& validator =
            *std::ranges::find(type_definitions, evidence.type_name, &TypeDefinition::name)
                 ->validator;
        std::array<char, max_identifier_size> buffer{};
        std::set<std::size_t> valid_sizes;
        std::vector<std::string_view> invalid_values;
        for (const std::string_view value : values) {
            if (validator.parse(value, buffer)) {
                valid_sizes.insert(value.size());
            } else {
                invalid_values.push_back(value);
            }
        }
        const std::size_t valid_count = values.size() - invalid_values.size();
        // A code that ISO 4217 lacks is mostly a cryptocurrency or a national abbreviation.
        const bool has_only_typos =
            invalid_values.empty() ||
            (evidence.type_name != "currency" && valid_count >= 2 * invalid_values.size() &&
             std::ranges::all_of(invalid_values, [&](std::string_view value) {
                 return valid_sizes.contains(value.size()) ||
                        valid_sizes.contains(value.size() + 1) ||
                        valid_sizes.contains(value.size() - 1);
             }));
        const bool is_named = has_identifier_word(column.header, evidence);
        if (valid_count > 0 && has_only_typos &&
            (is_named || (valid_count >= evidence.min_unnamed_count &&
                          10 * invalid_values.size() <= valid_count))) {
            return evidence.type_name;
        }
    }
    return {};
}

/// The values of a column that repeats a few short ones. Empty for any other column.
std::vector<std::string> find_enumeration(const ColumnEvidence& column) {
    constexpr std::uint64_t min_repeat_count = 5;
    constexpr std::size_t max_value_size = 40;
    const ColumnProfile& profile = column.profile;
    std::vector<std::string> values;
    for (const auto& entry : profile.value_counts) {
        // A rarer spelling of a listed value is an error, and so is damage by a spreadsheet.
        const std::string& value = entry.first;
        const bool is_misspelled =
            std::ranges::any_of(profile.value_counts, [&](const auto& other) {
                return other.second > 4 * entry.second &&
                       fold_name(other.first) == fold_name(value);
            });
        if (!is_misspelled && is_valid_utf8(value) && !has_control_character(value) &&
            !is_spreadsheet_error(value) && !is_formula(value) && !is_mangled_id(value)) {
            values.push_back(value);
        }
    }
    const bool is_enumeration =
        !column.header.empty() && !has_term(column.header, Term::party) && values.size() >= 2 &&
        profile.filled_count >= min_repeat_count * values.size() &&
        std::ranges::all_of(values,
                            [](const std::string& value) {
                                return value.size() <= max_value_size &&
                                       classify_cell(value) <= CellClass::text;
                            }) &&
        !has_term(column.header, Term::account) && !has_term(column.header, Term::entry);
    return is_enumeration ? values : std::vector<std::string>();
}

} // namespace

ColumnType infer_text_column(const ColumnEvidence& column) {
    ColumnType result{.identifier_type = std::string(find_identifier_type(column))};
    if (!result.identifier_type.empty()) {
        return result;
    }
    const auto amount_like_count =
        std::ranges::count_if(column.values, [](const std::string& value) {
            static const Pattern decimals(R"(^[^\d]{0,5}\d[\d.,' ]*[.,]\d\d[^\d]{0,5}$)");
            return decimals.occurs_in(value);
        });
    const bool has_value_name =
        has_term(column.header, Term::amount) ||
        (has_term(column.header, Term::date) && !has_term(column.header, Term::currency));
    const auto digit_count = std::ranges::count_if(column.values, [](const std::string& value) {
        return value.find_first_of("0123456789") != std::string::npos;
    });
    if (2 * (has_value_name ? digit_count : amount_like_count) > std::ssize(column.values) &&
        !has_identifier_name(column.header) && !has_term(column.header, Term::time)) {
        result.notes.emplace_back(
            "These look like dates or amounts, but no supported format reads them, so they are "
            "checked only as text.");
    } else if (const auto values = find_enumeration(column); !values.empty()) {
        result.settings.push_back(make_list_setting("values", values));
    }
    return result;
}

} // namespace rowcall

#include "infer/column_type.hpp"

#include <algorithm>

#include "infer/cell_class.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

bool is_placeholder_shape(std::string_view shape) {
    constexpr std::size_t max_word_size = 12;
    return is_placeholder(shape) ||
           (shape.size() <= max_word_size && std::ranges::none_of(shape, is_digit) &&
            has_term(shape, Term::placeholder));
}

bool is_boolean_column(const ColumnProfile& profile) {
    const auto is_boolean_word = [](const auto& entry) {
        return read_value({entry.first}, {.type = Type::boolean}) && !is_digit(entry.first.front());
    };
    return 2 * profile.boolean_cell_count > profile.filled_count ||
           (!profile.has_many_values && std::ranges::all_of(profile.value_counts, is_boolean_word));
}

/// A column with no values has only its header to go by.
ColumnType infer_empty_column(const ColumnEvidence& column, const Conventions& conventions) {
    const std::string& header = column.header;
    const bool is_marker = has_term(header, Term::debit) && has_term(header, Term::credit);
    std::optional<ColumnType> result;
    if (has_money_name(header) && !is_marker && !has_term(header, Term::currency) &&
        !has_term(header, Term::date) && !has_term(header, Term::party)) {
        result = infer_number_column(
            column, conventions, has_term(header, Term::unit_value) ? Type::decimal : Type::money);
    } else if (has_term(header, Term::date) && !has_term(header, Term::time) &&
               !has_term(header, Term::currency) && !has_identifier_name(header) &&
               !conventions.date_settings.empty()) {
        result = ColumnType{.type = Type::date, .settings = conventions.date_settings};
    }
    if (!result) {
        return {};
    }
    result->notes.emplace_back("The column is empty, so its type follows from its name.");
    return *result;
}

ColumnType add_placeholders(ColumnType result, const ColumnEvidence& column) {
    const std::vector<std::string> placeholders = column.find_placeholders();
    if ((result.type != Type::text || !result.identifier_type.empty()) && !placeholders.empty()) {
        result.settings.push_back(make_list_setting("blank_values", placeholders));
    }
    return result;
}

} // namespace

std::uint64_t ColumnEvidence::count_values() const {
    std::uint64_t count = profile.filled_count;
    for (const std::string& placeholder : find_placeholders()) {
        count -= profile.shapes.at(placeholder).count;
    }
    return count;
}

std::vector<std::string> ColumnEvidence::find_placeholders() const {
    std::vector<std::string> placeholders;
    for (const auto& [shape, shape_profile] : profile.shapes) {
        if (is_placeholder_shape(shape)) {
            placeholders.push_back(shape);
        }
    }
    return placeholders;
}

ColumnType infer_column_type(const ColumnEvidence& column, const Conventions& conventions) {
    if (column.count_values() == 0) {
        return add_placeholders(infer_empty_column(column, conventions), column);
    }
    if (is_boolean_column(column.profile)) {
        return {.type = Type::boolean};
    }
    auto result = infer_date_column(column, conventions);
    result = result ? result : infer_number_column(column, conventions);
    return add_placeholders(result ? *result : infer_text_column(column), column);
}

ColumnType infer_column_format(const ColumnEvidence& column, const Conventions& conventions,
                               std::string_view type_name) {
    ColumnType result{.identifier_type = std::string(type_name)};
    for (const Type type : {Type::text, Type::integer, Type::decimal, Type::money, Type::date,
                            Type::datetime, Type::boolean}) {
        if (get_name(type) == type_name) {
            result = (is_date(type)     ? infer_date_column(column, conventions, type)
                      : is_number(type) ? infer_number_column(column, conventions, type)
                                        : std::nullopt)
                         .value_or(ColumnType{.type = type});
        }
    }
    return add_placeholders(result, column);
}

} // namespace rowcall

#pragma once

#include <array>
#include <string_view>

#include "types/type.hpp"

namespace rowcall {

/// The signature of the function that each type's file defines.
using GetValueType = const ValueType&();

GetValueType get_text_type, get_integer_type, get_decimal_type, get_money_type, get_date_type,
    get_datetime_type, get_boolean_type, get_time_type, get_year_month_type;

extern const TextValidator iban_validator, bic_validator, vat_id_validator, gtin_validator,
    currency_validator;

struct TypeDefinition {
    std::string_view name; ///< the value of `type` in a schema
    Type type;
    GetValueType* get_value_type;
    const TextValidator* validator = nullptr; ///< of an identifier, which is text in all else
};

/// Starts with one entry for each Type, in the order of its enumerators.
inline constexpr auto type_definitions = std::to_array<TypeDefinition>({
    {"text", Type::text, get_text_type},
    {"integer", Type::integer, get_integer_type},
    {"decimal", Type::decimal, get_decimal_type},
    {"money", Type::money, get_money_type},
    {"date", Type::date, get_date_type},
    {"datetime", Type::datetime, get_datetime_type},
    {"boolean", Type::boolean, get_boolean_type},
    {"time", Type::time, get_time_type},
    {"year-month", Type::year_month, get_year_month_type},
    {"iban", Type::text, get_text_type, &iban_validator},
    {"bic", Type::text, get_text_type, &bic_validator},
    {"vat-id", Type::text, get_text_type, &vat_id_validator},
    {"gtin", Type::text, get_text_type, &gtin_validator},
    {"currency", Type::text, get_text_type, &currency_validator},
});

} // namespace rowcall

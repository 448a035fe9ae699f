#include "types/type.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "types/registry.hpp"

namespace rowcall {
namespace {

static_assert(std::ranges::all_of(type_definitions, [](const TypeDefinition& definition) {
    return type_definitions[std::to_underlying(definition.type)].type == definition.type;
}));

/// Parses `text` in the clean form or, failing that, in `format`.
std::optional<Value> read_declared_value(std::string_view text, const ValueFormat& format) {
    ValueFormat clean{.type = format.type, .number = {.scale = format.number.scale}};
    if (is_date(format.type)) {
        clean.dates = {format.type == Type::date ? DateFormat::iso_date()
                                                 : DateFormat::iso_datetime()};
    }
    clean.true_values = {"true"};
    clean.false_values = {"false"};
    const auto value = read_value({text}, clean);
    return value ? value : read_value({text}, format);
}

} // namespace

std::string_view get_name(Type type) {
    return type_definitions[std::to_underlying(type)].name;
}

std::string_view get_type_name(const ValueFormat& format) {
    return format.validator == nullptr
               ? get_name(format.type)
               : std::ranges::find(type_definitions, format.validator, &TypeDefinition::validator)
                     ->name;
}

const ValueType& get_value_type(Type type) {
    return type_definitions[std::to_underlying(type)].get_value_type();
}

std::string format_canonical(const Decimal& number, const ValueFormat& format) {
    return get_value_type(format.type).format_canonical(number, format);
}

std::string format_canonical(const KeyPart& part, const ValueFormat& format) {
    return part.number ? format_canonical(*part.number, format) : std::string(part.text);
}

std::optional<std::string> make_declared_key(std::string_view text, const ValueFormat& format) {
    ByteBuffer key;
    if (format.type == Type::text) {
        std::array<char, max_identifier_size> buffer{};
        const auto value =
            format.validator != nullptr ? format.validator->parse(text, buffer) : text;
        if (!value) {
            return std::nullopt;
        }
        append_key(key, *value);
    } else if (const auto value = read_declared_value(text, format)) {
        append_key(key, value->number);
    } else {
        return std::nullopt;
    }
    return std::string(key.view());
}

} // namespace rowcall

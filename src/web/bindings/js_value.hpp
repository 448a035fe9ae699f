#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <emscripten/val.h>

#include "rowcall/text.hpp"

// Conversions between C++ and the JavaScript values of protocol.ts.
namespace rowcall::web {

using JsValue = emscripten::val;

/// Converts implicitly from a JavaScript value, a Boolean, a number, a string, an optional or a
/// range. A string must be valid UTF-8.
class ToJs {
public:
    template <class Value>
    ToJs(const Value& value) : value_(convert(value)) {} // NOLINT(google-explicit-constructor)

    const JsValue& get_value() const { return value_; }

private:
    template <class Value>
    static JsValue convert(const Value& value) {
        if constexpr (std::same_as<Value, JsValue> || std::same_as<Value, bool>) {
            return JsValue(value);
        } else if constexpr (std::integral<Value>) {
            return JsValue(static_cast<double>(value)); // never a BigInt
        } else if constexpr (std::convertible_to<Value, std::string_view>) {
            return JsValue(std::string(value));
        } else if constexpr (requires { value.has_value(); }) {
            return value ? convert(*value) : JsValue::null();
        } else {
            JsValue array = JsValue::array();
            for (const auto& element : value) {
                array.call<void>("push", convert(element));
            }
            return array;
        }
    }

    JsValue value_;
};

struct JsMember {
    const char* key;
    ToJs value;
};

inline JsValue make_object(std::initializer_list<JsMember> members) {
    JsValue object = JsValue::object();
    for (const auto& [key, value] : members) {
        object.set(key, value.get_value());
    }
    return object;
}

/// An array of `transform(item)` for each of `items`.
JsValue make_array(auto&& items, const auto& transform) {
    JsValue array = JsValue::array();
    for (const auto& item : items) {
        array.call<void>("push", ToJs(transform(item)).get_value());
    }
    return array;
}

/// An array of `texts`, each escaped for display.
JsValue make_escaped_array(auto&& texts) {
    return make_array(texts, [](std::string_view text) { return escape_for_display(text); });
}

inline std::vector<JsValue> get_elements(const JsValue& array) {
    return emscripten::vecFromJSArray<JsValue>(array);
}

inline std::string get_string(const JsValue& object, const char* key) {
    return object[key].as<std::string>();
}

inline std::optional<std::string> get_optional_string(const JsValue& object, const char* key) {
    return object[key].isString() ? std::optional(get_string(object, key)) : std::nullopt;
}

} // namespace rowcall::web

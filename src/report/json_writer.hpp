#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/output.hpp"
#include "rowcall/result.hpp"

namespace rowcall {

/// Streams JSON without line breaks, and flushes after each top-level object or array.
///
/// The text is safe on a terminal and in a script element: `<` and invisible characters are
/// written as \uXXXX, and a byte that is not UTF-8 as the four characters \xNN.
class JsonWriter {
public:
    explicit JsonWriter(Output& output);
    ~JsonWriter();

    void write_key(std::string_view key);

    void write_value(std::nullopt_t);
    void write_value(std::string_view text);
    /// A string, so that it stays exact; null if `number` overflowed.
    void write_value(const Decimal& number);
    /// An object with `rows` and `totals`.
    void write_value(const Group& group);

    template <std::integral Integer>
    void write_value(Integer number) {
        if constexpr (std::same_as<Integer, bool>) {
            write_bool(number);
        } else if constexpr (std::signed_integral<Integer>) {
            write_signed(number);
        } else {
            write_unsigned(number);
        }
    }

    template <class Value>
    void write_value(const std::optional<Value>& value) {
        value ? write_value(*value) : write_value(std::nullopt);
    }

    template <class Value>
    void write_value(const std::vector<Value>& values) {
        write_array([&] {
            for (const Value& value : values) {
                write_value(value);
            }
        });
    }

    /// An object with one member for each column.
    template <class Figure>
    void write_value(const std::vector<PerColumn<Figure>>& figures) {
        write_object([&] {
            for (const auto& [column, figure] : figures) {
                write_member(column, figure);
            }
        });
    }

    template <class Value>
    void write_member(std::string_view key, const Value& value) {
        write_key(key);
        write_value(value);
    }

    /// Writes null if `value` is 0 or empty.
    template <class Value>
    void write_member_or_null(std::string_view key, const Value& value) {
        write_key(key);
        value == Value() ? write_value(std::nullopt) : write_value(value);
    }

    void write_object(const std::invocable auto& write_members) {
        start_object();
        write_members();
        end_object();
    }

    void write_object(std::string_view key, const std::invocable auto& write_members) {
        write_key(key);
        write_object(write_members);
    }

    void write_array(const std::invocable auto& write_elements) {
        start_array();
        write_elements();
        end_array();
    }

    void write_array(std::string_view key, const std::invocable auto& write_elements) {
        write_key(key);
        write_array(write_elements);
    }

    /// An array with one object for each of `items`, filled by `write_members(item)`.
    void write_objects(std::string_view key, const auto& items, const auto& write_members) {
        write_array(key, [&] {
            for (const auto& item : items) {
                write_object([&] { write_members(item); });
            }
        });
    }

private:
    class Implementation;

    void write_bool(bool value);
    void write_signed(std::int64_t number);
    void write_unsigned(std::uint64_t number);
    void start_object();
    void end_object();
    void start_array();
    void end_array();

    std::unique_ptr<Implementation> writer_;
};

} // namespace rowcall

#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/decimal.hpp"
#include "rowcall/text.hpp"
#include "text/pattern.hpp"

namespace rowcall {

/// What a translated Table Schema says about a key, and the schema language cannot express.
namespace attribute {
constexpr std::string_view exact_name = "exact-name";               ///< on `name`
constexpr std::string_view keep_padding = "keep-padding";           ///< on `trim`
constexpr std::string_view empty_is_value = "empty-is-value";       ///< on `blank_values`
constexpr std::string_view exclusive = "exclusive";                 ///< on `min` and `max`
constexpr std::string_view partial_date = "partial-date";           ///< on `format`
constexpr std::string_view twelve_hour_clock = "twelve-hour-clock"; ///< on `format`
} // namespace attribute

/// A value in a schema file of any syntax. Every accessor verifies the value's type, and throws an
/// Error with its location.
struct ConfigNode {
    enum class Kind : std::uint8_t { text, number, flag, date, list, table };

    Kind kind = Kind::table;
    std::string key;
    std::string value; ///< of all but lists and tables, as written
    std::vector<ConfigNode> items;
    std::string location; ///< "books.toml, line 4"
    /// Names from `attribute`. On a pattern: the RE2 expressions that replace `value`.
    std::vector<std::string> attributes;

    bool has_attribute(std::string_view name) const;

    [[noreturn]] void fail(std::string_view problem) const;

    /// Requires a table with no other keys. `owner` names it: "a money column".
    void reject_unknown_keys(std::span<const std::string_view> keys, std::string_view owner) const;
    void reject_unknown_keys(std::initializer_list<std::string_view> keys,
                             std::string_view owner) const {
        reject_unknown_keys(std::span(keys.begin(), keys.size()), owner);
    }
    const ConfigNode* find(std::string_view name) const;
    const ConfigNode& get_required(std::string_view name) const;
    bool get_bool_or(std::string_view name, bool otherwise) const;

    const std::string& text() const;
    /// Text, or a number, date or flag as written.
    const std::string& scalar() const;
    bool as_bool() const;
    int as_integer(int min_count, int max_count) const;
    Decimal amount() const;
    Pattern pattern() const;
    /// The items of a list, or else this one value.
    std::span<const ConfigNode> as_list() const;
    /// The same, but an empty list is an error.
    std::span<const ConfigNode> as_nonempty_list() const;
    std::vector<std::string> texts() const;
    /// The index of this text among `names`.
    std::size_t as_choice(std::span<const std::string_view> names) const;
    std::size_t as_choice(std::initializer_list<std::string_view> names) const {
        return as_choice(std::span(names.begin(), names.size()));
    }
};

} // namespace rowcall

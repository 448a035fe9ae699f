#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "text/pattern.hpp"
#include "types/type.hpp"

namespace rowcall {

/// A column's position in its schema.
using ColumnIndex = std::size_t;

constexpr std::size_t max_columns = 16'384;

/// A `min` or `max`.
struct Bound {
    Decimal value;                      ///< a number, a Day or an instant
    std::optional<int> days_from_today; ///< instead of `value`
    bool is_day = false;
    bool exclusive = false;
    std::string text;

    bool operator==(const Bound&) const = default;
};

struct Lookup {
    std::string file;
    std::string column;
    std::string encoding;
    std::optional<std::string> sheet;
};

/// The column that holds an amount's sign.
struct Sign {
    ColumnIndex column = 0;
    std::vector<std::string> negative_keys;
    bool allows_signed = false; ///< the cell may have a sign too, which the marker then reverses
};

struct Column {
    std::string name;
    std::vector<std::string> aliases;
    bool is_name_exact = false; ///< the header must equal `name`; a Table Schema can require it
    std::optional<int> occurrence;
    std::optional<ColumnIndex> after;
    bool optional = false;

    ValueFormat format;
    bool trim = true;
    bool keeps_padding = false; ///< padding is part of the text, as in a Table Schema
    bool blank = false;
    std::vector<std::string> blank_values;
    bool empty_is_blank = true; ///< a Table Schema can say otherwise
    bool fill_down = false;
    std::optional<Sign> sign;
    std::optional<ColumnIndex> currency; ///< the column that holds this amount's currency
    bool has_currency_scale = false;     ///< each cell's currency limits its decimals

    Severity severity = Severity::error; ///< of the constraints below, but for `multiline`

    std::optional<Bound> min;
    std::optional<Bound> max;
    std::vector<std::string> values;
    std::optional<Lookup> lookup;
    std::optional<Pattern> pattern;
    std::optional<std::size_t> min_length;
    std::optional<std::size_t> max_length;
    std::optional<bool> multiline;
    bool raw = false;
    std::vector<FindingCode> allowed_codes; ///< the key `allow`

    std::string description;
    std::optional<std::string> example;

    Type type() const { return format.type; }
    /// Whether `raw` or `allow` turns off the check of the cell's content that has this `code`.
    bool allows(FindingCode code) const {
        return raw || std::ranges::contains(allowed_codes, code);
    }
    /// Whether only another column gives the amount a sign.
    bool is_unsigned() const { return sign && !sign->allows_signed; }
    bool may_be_blank() const { return blank || optional; }
    /// Whether the schema says which values it may hold.
    bool is_closed() const { return !values.empty() || lookup; }
};

} // namespace rowcall

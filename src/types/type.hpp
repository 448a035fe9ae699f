#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/config_node.hpp"
#include "rowcall/finding.hpp"
#include "types/text_validator.hpp"
#include "value/cell.hpp"
#include "value/date_format.hpp"
#include "value/key.hpp"
#include "value/number.hpp"

namespace rowcall {

/// How values are represented. `type_definitions` maps the type names of a schema to these.
enum class Type : std::uint8_t {
    text,
    integer,
    decimal,
    money,
    date,
    datetime,
    boolean,
    time,
    year_month
};

std::string_view get_name(Type type);

constexpr bool is_number(Type type) {
    return type == Type::integer || type == Type::decimal || type == Type::money;
}
constexpr bool is_amount(Type type) {
    return type == Type::decimal || type == Type::money;
}
constexpr bool is_date(Type type) {
    return type == Type::date || type == Type::datetime;
}

/// How the values of a column are written.
struct ValueFormat {
    Type type = Type::text;
    NumberFormat number;
    std::vector<DateFormat> dates;
    std::vector<std::string> true_values = {"true", "yes", "1"};
    std::vector<std::string> false_values = {"false", "no", "0"};
    const TextValidator* validator = nullptr; ///< set if the text is an identifier

    bool operator==(const ValueFormat&) const = default;
};

/// The value of a cell that is not text, as a number that sorts like it: money at its column's
/// scale, a date as its Day, a datetime as its instant, a boolean as 0 or 1.
struct Value {
    Decimal number;
    Day day = 0; ///< of a date or datetime, as written
};

/// A `[[column]]` table, with `[defaults]` behind it.
struct ColumnConfig {
    const ConfigNode& table;
    const ConfigNode& defaults;

    /// The column's own key, or else the default.
    const ConfigNode* find_inherited(std::string_view key) const {
        const ConfigNode* own = table.find(key);
        return own != nullptr ? own : defaults.find(key);
    }
};

struct Column;

/// The invented value of a free text column, which no real row holds.
constexpr std::string_view invented_text = "Sample text";

/// The behaviour of one Type.
class ValueType {
public:
    virtual ~ValueType() = default;

    /// The schema keys of this type, besides those of every column.
    virtual std::vector<std::string_view> keys() const = 0;
    virtual void read_keys(const ColumnConfig& settings, Column& column) const = 0;

    /// Parses a trimmed cell.
    virtual std::optional<Value> read(Cell cell, const ValueFormat& format) const = 0;
    /// The finding for a cell that `read` rejects.
    virtual FindingCode get_parse_error_code() const = 0;
    virtual std::string format_canonical(const Decimal& number,
                                         const ValueFormat& format) const = 0;

    /// What a column takes, to follow "is not": "a date in yyyy-mm-dd", "an amount like 1234.56".
    virtual std::string describe(const Column& column) const = 0;
    /// An invented value for a template. Templates that were handed out must still be recognised,
    /// so it never changes.
    virtual std::string sample(const Column& column) const = 0;
};

/// The `type` that a schema declares for `format`: "money", "iban".
std::string_view get_type_name(const ValueFormat& format);
const ValueType& get_value_type(Type type);

/// Reads a trimmed cell as the format's type. Text has no Value.
inline std::optional<Value> read_value(Cell cell, const ValueFormat& format) {
    return get_value_type(format.type).read(cell, format);
}
/// A Value's number in the clean form.
std::string format_canonical(const Decimal& number, const ValueFormat& format);
std::string format_canonical(const KeyPart& part, const ValueFormat& format);
/// The key of a value in a schema or an option, if it is in the clean form or in the format.
std::optional<std::string> make_declared_key(std::string_view text, const ValueFormat& format);

} // namespace rowcall

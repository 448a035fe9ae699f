#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "infer/column_profile.hpp"
#include "infer/settings.hpp"
#include "types/type.hpp"

namespace rowcall {

/// All that is known about one column of the input files.
struct ColumnEvidence {
    std::string header; ///< empty if the column has none
    ColumnProfile profile;
    std::vector<std::string> values; ///< the trimmed, filled cells of the first rows

    /// The cells that are neither empty nor placeholders.
    std::uint64_t count_values() const;
    /// The placeholders that occur in the column.
    std::vector<std::string> find_placeholders() const;
};

/// Alternative settings between which the cells cannot decide.
struct Choice {
    struct Option {
        std::string label;
        Settings settings;
    };

    std::string question;
    std::vector<Option> options;
};

/// A column's type and the keys that describe its cells.
struct ColumnType {
    Type type = Type::text;
    std::string identifier_type; ///< replaces the name of `type`: "iban"
    Settings settings;
    std::optional<Choice> choice;
    std::vector<std::string> notes;

    std::optional<NumberFormat> number_format; ///< unless `choice` leaves it open
    bool shows_decimal_separator = false;      ///< the cells prove `number_format->decimal`
    bool has_mixed_currencies = false;
    std::string date_part; ///< see DatePattern::date; empty if `choice` leaves it open

    std::string get_type_name() const {
        return identifier_type.empty() ? std::string(get_name(type)) : identifier_type;
    }
};

/// A full date in a title line.
struct TitleDate {
    std::string pattern; ///< has one group, around the date
    std::string format;
    Day day = 0;
};

/// What the unambiguous parts of the files show, and an ambiguous column can follow.
struct Conventions {
    std::optional<NumberFormat> number_format;
    bool has_whole_amounts = false; ///< the currency has no minor unit
    bool lacks_amounts = false;     ///< there are dates, and no column has decimals
    std::set<std::string> date_parts;
    Settings date_settings; ///< of the first column of type date
    std::optional<TitleDate> title_date;
};

/// The type that most of the cells have. The other cells remain errors.
ColumnType infer_column_type(const ColumnEvidence& column, const Conventions& conventions);
/// The settings that suit the cells best under the type named `type_name`.
ColumnType infer_column_format(const ColumnEvidence& column, const Conventions& conventions,
                               std::string_view type_name);

/// Nullopt if the column does not hold dates, unless `forced_type` is set.
std::optional<ColumnType> infer_date_column(const ColumnEvidence& column,
                                            const Conventions& conventions,
                                            std::optional<Type> forced_type = std::nullopt);
/// Nullopt if the column does not hold numbers, unless `forced_type` is set.
std::optional<ColumnType> infer_number_column(const ColumnEvidence& column,
                                              const Conventions& conventions,
                                              std::optional<Type> forced_type = std::nullopt);
ColumnType infer_text_column(const ColumnEvidence& column);

} // namespace rowcall

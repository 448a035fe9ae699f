#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/decimal.hpp"

// A workbook's number format codes, as in ECMA-376 part 1, 18.8.30 and 18.8.31.

namespace rowcall {

struct FormatToken {
    enum class Kind : std::uint8_t {
        literal,
        general,
        text,  ///< @
        digit, ///< one of 0 # ?
        point,
        comma,
        percent,
        exponent, ///< E+ or E-
        slash,    ///< of a fraction
        year,
        month,
        day,
        weekday,
        hour,
        minute,
        second,
        subsecond, ///< the zeros of ss.00
        elapsed,   ///< the letters of [h], [mm] or [s]
        meridiem,  ///< AM/PM or A/P
        era,       ///< not displayed
    };

    Kind kind;
    std::string text; ///< as written, without quotation marks or escapes
};

/// The sign that a section writes as literal text.
enum class SignMark : std::uint8_t { none, minus, trailing_minus, brackets, debit, credit };

/// The part of a format code between two semicolons.
struct FormatSection {
    enum class Category : std::uint8_t { number, date, time, duration };

    /// The comparison of `[>=100]`: which sides of `limit` satisfy it.
    struct Condition {
        Decimal limit;
        bool accepts_less = false;
        bool accepts_equal = false;
        bool accepts_greater = false;

        bool accepts(const Decimal& value) const;
    };

    std::vector<FormatToken> tokens;
    std::optional<Condition> condition;
    Category category = Category::number;
    bool has_grouping = false;
    int percent_count = 0;   ///< each multiplies the displayed number by 100
    int thousands_count = 0; ///< each divides it by 1,000
    std::string currency;    ///< empty if there is none
    SignMark sign_mark = SignMark::none;
    bool shows_minus = true; ///< a negative number gets a minus besides the literals

    bool has(FormatToken::Kind kind) const;
    bool has_sign_word() const {
        return sign_mark == SignMark::debit || sign_mark == SignMark::credit;
    }
};

/// A parsed format code. Every code parses: a character with no meaning is a literal.
class CellFormat {
public:
    explicit CellFormat(std::string code);

    const std::string& code() const { return code_; }
    /// Those for numbers; never empty.
    const std::vector<FormatSection>& sections() const { return sections_; }
    /// The section for text, if it displays more than the text and padding.
    const std::optional<FormatSection>& text_section() const { return text_section_; }

    /// The section that displays `value`.
    const FormatSection& select_section(const Decimal& value) const;
    /// The first section for a date, time or duration; null if there is none.
    const FormatSection* find_date_section() const;
    /// Whether every number is displayed as it is stored.
    bool is_general() const;
    /// Whether it displays codes rather than quantities: 00000, 000\-0000, "INV-"0.
    bool is_identifier() const { return is_identifier_; }

private:
    std::string code_;
    std::vector<FormatSection> sections_;
    std::optional<FormatSection> text_section_;
    bool is_identifier_ = false;
};

/// The code that a `numFmtId` without a `numFmt` element implies.
std::string_view get_builtin_format_code(unsigned id);

} // namespace rowcall

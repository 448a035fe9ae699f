#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "util/byte_buffer.hpp"
#include "value/date_format.hpp"
#include "value/number.hpp"

// The forms in which dates and numbers are commonly written. Hints and drafts try them with the
// checker's own parsers; a check never does.

namespace rowcall {

struct CommonDateFormat {
    DateFormat loose;  ///< with or without leading zeros
    DateFormat strict; ///< only with them
};

/// The first is ISO 8601 with a time.
std::span<const CommonDateFormat> get_common_date_formats();

/// The format itself, and then with each common pair of decimal and grouping marks.
std::vector<NumberFormat> with_common_separators(const NumberFormat& format);

/// Appends the text with every digit as 1, but for a first one that is 0. Texts of one shape are
/// numbers in just the same formats.
void append_digit_shape(ByteBuffer& out, std::string_view text);

/// The text around the digits of one number.
struct Affixes {
    Negatives negatives; ///< `dr` and `cr` say which word occurs
    std::string symbol;
};

/// Nullopt if `text` has no digit, or other text around its digits than signs and a symbol.
std::optional<Affixes> find_affixes(std::string_view text);

/// Parses trimmed `text` in the first common format that fits. The result is only evidence: another
/// format may give another value.
std::optional<Decimal> parse_common_number(std::string_view text);

/// The signs and currency symbols that numbers were seen with.
class NumberAffixes {
public:
    /// Returns whether the text shows something new.
    bool add_example(std::string_view text);
    void allow_in(NumberFormat& format) const;
    /// Whether DR and CR were seen. Which of them is negative, no file can tell.
    bool has_sides() const { return negatives_.dr; }

private:
    Negatives negatives_;
    std::set<std::string> symbols_;
};

} // namespace rowcall

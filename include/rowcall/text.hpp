#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rowcall/decimal.hpp"

// The text functions that a client needs to read options and to print users' text safely.
namespace rowcall {

/// One line that is safe on a terminal: invalid bytes and invisible characters are escaped.
std::string escape_for_display(std::string_view text);
/// `text` escaped for display and in quotation marks. A long text is truncated.
std::string quote_text(std::string_view text);
/// ` Did you mean "x"?` if one of `names` is close to `word`; otherwise a sentence that lists them.
std::string format_suggestion(std::string_view word, std::span<const std::string> names);

/// Parses a number such as -1234.50.
std::optional<Decimal> parse_decimal(std::string_view text);
/// Parses yyyy-mm-dd.
std::optional<std::chrono::sys_days> parse_iso_date(std::string_view text);

} // namespace rowcall

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "value/calendar.hpp"
#include "value/cell.hpp"
#include "value/cell_format.hpp"

// The text that a spreadsheet in an English locale displays for a cell, without padding.

namespace rowcall {

enum class DisplayPrecision : std::uint8_t {
    rounded, ///< to the decimals of the format
    full,    ///< with all further stored decimals, so that no digit is lost
};

/// `cell.text` if the cell has no format, or one that hides its value.
std::string format_displayed(const Cell& cell,
                             DisplayPrecision precision = DisplayPrecision::rounded);

/// The section that displays `cell`; null if it has no format.
const FormatSection* find_section(const Cell& cell);

std::string format_section_number(const FormatSection& section, const Decimal& value,
                                  DisplayPrecision precision);
/// `milliseconds` is the time since midnight or, for a duration, all of it. `day` may be 0 unless
/// the section's category is `date`.
std::string format_section_date(const FormatSection& section, Day day, std::int64_t milliseconds);
std::string format_section_text(const FormatSection& section, std::string_view text);

} // namespace rowcall

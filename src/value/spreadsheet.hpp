#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rowcall {

// The traces that spreadsheets leave in trimmed text.

/// #N/A, #REF!, ######## and similar values.
bool is_spreadsheet_error(std::string_view text);
/// A long code that was shown, and saved, as 4.00638E+12.
bool is_mangled_id(std::string_view text);
/// What a spreadsheet would run on opening the file.
bool is_formula(std::string_view text);

/// A for field 0, AA for field 26.
std::string format_column_letters(std::size_t field);

} // namespace rowcall

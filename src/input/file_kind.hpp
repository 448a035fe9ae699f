#pragma once

#include <string>
#include <string_view>

#include "rowcall/input_source.hpp"

namespace rowcall {

/// Whether a file with this `prefix` is a zip archive or an OLE compound file.
bool is_container(std::string_view prefix);

/// The name of the UTF-16 or UTF-32 encoding that `prefix` shows; empty if it shows none.
std::string_view detect_wide_encoding(std::string_view prefix);

/// Throws a FatalInputError that names the type of `file`, if its `prefix` shows that it is neither
/// a zip archive nor text in the declared `encoding`.
void reject_unsupported_file(const InputSource& file, std::string_view prefix,
                             const std::string& encoding);

/// Throws a FatalInputError if the decoded `text` is HTML or XML.
void reject_markup(std::string_view text);

} // namespace rowcall

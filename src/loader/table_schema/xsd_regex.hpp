#pragma once

#include <string>
#include <string_view>

namespace rowcall {

/// Translates an XML Schema regular expression into RE2's syntax, to be matched against whole
/// texts. Throws std::invalid_argument, whose message names the construct that it cannot translate.
///
/// As in the Table Schema standard's own example, `^` at the start and `$` at the end are anchors.
/// Syntax that XML Schema lacks but RE2 defines, such as `(?:` and `\b`, has RE2's meaning.
std::string translate_xsd_regex(std::string_view source);

} // namespace rowcall

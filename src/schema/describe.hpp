#pragma once

#include <string>
#include <string_view>

#include "schema/schema.hpp"

namespace rowcall {

/// What a column takes, to follow "is not".
std::string describe_type(const Column& column);
/// "from 0.10 to 500", "at least 1"; empty if there are no bounds.
std::string describe_range(const Column& column);
/// "3 to 8 characters"; empty if there are no bounds.
std::string describe_length(const Column& column);

// Templates that were handed out must still be recognised: the frame of a guide cell and the
// invented sample values are a stored format, and never change.

/// The template's cell under the header. It states `sample` if that is not the column's default,
/// so that a check recognises it whatever becomes of the schema and its master lists.
std::string format_guide_text(const Column& column, std::string_view sample);
/// The sample that the guide cell `text` states, if any.
std::optional<std::string_view> find_guide_sample(std::string_view text);
bool is_guide_text(std::string_view text);
/// The default sample: the column's `example`, or else an invented value.
std::string get_sample_text(const Column& column);

} // namespace rowcall

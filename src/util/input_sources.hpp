#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rowcall/input_source.hpp"

namespace rowcall {

/// Returns `input` if it has a size. Copies a stream into a temporary file, after `prefix`, which
/// holds the bytes that were already read from it.
InputPtr make_seekable(const InputPtr& input, std::string_view prefix = {});

/// The whole content of `input`. Throws an Error if it is longer than `max_size`.
std::string read_all(const InputSource& input, std::size_t max_size);

/// The name of `input` in messages: its path, or "standard input".
std::string get_display_name(const InputSource& input);

} // namespace rowcall

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rowcall/text.hpp"
#include "util/byte_buffer.hpp"

namespace rowcall {

/// A code point, or else the value of a byte that is not text.
struct Character {
    std::int32_t code;
    bool valid;
};

/// Removes the first character from a text that is not empty.
Character consume_character(std::string_view& text);
void append_utf8(std::string& out, std::int32_t code);

/// Appends a surrogate for a byte that the file's encoding does not have. It is not valid UTF-8,
/// so the cell is caught like any other, and `consume_character` gives the byte back.
void append_undecodable(std::string& out, unsigned char byte);

/// Whether a character shows nothing, looks like a space or controls the display.
bool is_invisible(std::int32_t code);

/// The text with every invalid byte as \xNN.
std::string escape_invalid_bytes(std::string_view text);
/// Appends what `escape_for_display` returns.
void append_for_display(ByteBuffer& out, std::string_view text);
/// As a TOML string.
std::string format_toml_string(std::string_view text);
/// The columns that printable text takes on a terminal.
std::size_t get_display_width(std::string_view text);

} // namespace rowcall

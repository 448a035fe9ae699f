#include "config/source_text.hpp"

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/transcoder.hpp"
#include "text/unicode.hpp"

namespace rowcall {

std::string decode_source_text(std::string_view bytes, const std::string& name) {
    std::string text = decode_by_byte_order_mark(bytes);
    if (is_valid_utf8(text)) {
        return text;
    }
    std::size_t line_number = 1;
    for (std::string_view rest = text; !rest.empty();) {
        const Character character = consume_character(rest);
        if (!character.valid) {
            break;
        }
        line_number += character.code == '\n' ? 1 : 0;
    }
    throw Error(fmt::format(
        "{}, line {}: the text is not valid UTF-8. Save the file with the encoding UTF-8, not ANSI",
        name, line_number));
}

} // namespace rowcall

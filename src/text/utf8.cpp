// On its own, because simdjson's header is slow to compile.
#include <simdjson.h>

#include "text/text.hpp"

namespace rowcall {

bool is_valid_utf8(std::string_view text) {
    constexpr std::size_t short_text = 32;
    return (text.size() < short_text && is_ascii(text)) ||
           simdjson::validate_utf8(text.data(), text.size());
}

} // namespace rowcall

// Whether the file came garbled, or the declared encoding garbles it.
#include <fmt/format.h>

#include "hints/hints.hpp"
#include "text/garbled_text.hpp"
#include "text/unicode.hpp"

namespace rowcall {

void hint_garbled_text(Hint& hint) {
    const auto garbled = find_garbled_text(hint.sample().front());
    const std::string& encoding = hint.schema().file.encoding;
    if (!garbled) {
        return;
    }
    if (garbled->kind == GarbledText::Kind::replacement_character) {
        hint.add_line(
            "The file came so: an earlier program replaced characters that it could not read with "
            "U+FFFD. "
            "They cannot be recovered from this file, so export it again from its source.");
    } else if (garbled->kind == GarbledText::Kind::inner_byte_order_mark) {
        hint.add_line(
            "The file came so: the cell has a byte order mark (U+FEFF), which cannot be seen. "
            "Joining "
            "two files leaves one. Remove it.");
    } else if (encoding.empty() || !hint.sources().result.layout.delimiter ||
               equal_ignoring_ascii_case(encoding.substr(0, 3), "utf")) {
        hint.add_line(fmt::format(
            "The file came so: {} was {} until an earlier program read UTF-8 as {}. Export "
            "the file again, and choose UTF-8 wherever it is opened.",
            quote_text(garbled->found), quote_text(garbled->original), garbled->encoding));
    } else {
        hint.add_line(fmt::format(
            "The declared encoding garbles it: {} in {} is {} in UTF-8. Remove encoding under "
            "[file], or check with --encoding utf-8. If other cells then fail, the file mixes two "
            "encodings.",
            quote_text(garbled->found), encoding, quote_text(garbled->original)));
    }
}

} // namespace rowcall

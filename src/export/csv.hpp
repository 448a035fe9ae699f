#pragma once

#include <algorithm>
#include <string_view>

#include "util/swar.hpp"

namespace rowcall {

/// Whether `text` holds `delimiter`, a quotation mark or a line end.
inline bool needs_csv_quotes(std::string_view text, char delimiter) {
    if (text.size() < 8) {
        return std::ranges::any_of(text, [&](char byte) {
            return (byte == delimiter) | (byte == '"') | (byte == '\n') | (byte == '\r');
        });
    }
    using Bytes [[gnu::vector_size(16)]] = char;
    using Words [[gnu::vector_size(16)]] = std::uint64_t;
    Words matches{};
    const std::size_t last = text.size() - 8;
    for (std::size_t offset = 0; offset < text.size(); offset += 16) {
        const auto bytes =
            std::bit_cast<Bytes>(Words{load_word(text.data() + std::min(offset, last)),
                                       load_word(text.data() + std::min(offset + 8, last))});
        matches |= std::bit_cast<Words>((bytes == delimiter) | (bytes == '"') | (bytes == '\n') |
                                        (bytes == '\r'));
    }
    return (matches[0] | matches[1]) != 0;
}

/// Appends a cell of CSV, in quotation marks only if it needs them.
template <class Text>
void append_csv_cell(Text& out, std::string_view text, char delimiter = ',') {
    if (!needs_csv_quotes(text, delimiter)) {
        out += text;
        return;
    }
    out += '"';
    for (std::size_t mark = text.find('"'); mark != std::string_view::npos; mark = text.find('"')) {
        out += text.substr(0, mark + 1);
        out += '"';
        text.remove_prefix(mark + 1);
    }
    out += text;
    out += '"';
}

} // namespace rowcall

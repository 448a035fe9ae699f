#include <algorithm>

#include "reconcile/reconcile.hpp"
#include "text/transcoder.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// Appends the encoded `text` to `bytes`. A byte that the source could not decode is restored.
void encode_source_text(Encoder& encoder, std::string_view text, std::string& bytes) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t valid_size = text.size() - rest.size();
        if (const Character character = consume_character(rest); !character.valid) {
            encoder.encode(text.substr(0, valid_size), bytes);
            bytes += static_cast<char>(character.code);
            text = rest;
        }
    }
    encoder.encode(text, bytes);
}

} // namespace

void write_missing_rows(const Reconciliation& reconciliation, BufferedWriter& out) {
    const FileOptions& file = reconciliation.source_file_options;
    const std::string_view line_end = file.exact.requires_crlf ? "\r\n" : "\n";
    std::optional<Encoder> encoder;
    if (!file.encoding.empty()) {
        encoder.emplace(file.encoding);
    }
    std::string bytes;
    const auto write_line = [&](std::string_view line) {
        if (encoder) {
            bytes.clear();
            encode_source_text(*encoder, line, bytes);
            encoder->encode(line_end, bytes);
            out.write(bytes);
        } else {
            out.print("{}{}", line, line_end);
        }
    };
    std::ranges::for_each(reconciliation.source_head_lines, write_line);
    reconciliation.source.unmatched_rows.for_each(
        [&](const UnmatchedRow& row) { write_line(row.csv_line); });
}

} // namespace rowcall

#include "text/transcoder.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/swar.hpp"

namespace rowcall {
namespace {

using platform::ConversionDirection;
using platform::ConversionStatus;

bool is_one_of_names(std::string_view encoding, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(
        names, [&](std::string_view name) { return equal_ignoring_ascii_case(encoding, name); });
}

std::unique_ptr<platform::Converter> require_converter(const std::string& encoding,
                                                       ConversionDirection direction) {
    // An empty name would mean the locale's encoding, and //IGNORE would drop invalid bytes.
    const bool is_name = !encoding.empty() && !encoding.contains('/') && !encoding.contains('\0');
    // Standard Shift JIS has a yen sign and an overline where Windows writes a backslash and a
    // tilde.
    const bool is_shift_jis = is_one_of_names(
        encoding, {"shift_jis", "shift-jis", "shiftjis", "sjis", "ms_kanji", "csshiftjis"});
    auto converter =
        is_name ? platform::open_converter(is_shift_jis ? "cp932" : encoding, direction) : nullptr;
    if (!converter) {
        throw std::invalid_argument(
            fmt::format("the encoding {} is not known. Common ones are utf-8, windows-1252, latin1 "
                        "and utf-16; {}",
                        quote_text(encoding), platform::describe_available_encodings()));
    }
    return converter;
}

/// The size of a code unit is the number of zero bytes that form a character.
std::size_t measure_unit_size(const std::string& encoding) {
    const auto converter = require_converter(encoding, ConversionDirection::to_utf8);
    for (const std::size_t size : {1UZ, 2UZ}) {
        std::array<char, Decoder::min_output_size> buffer{};
        std::span<char> output = buffer;
        std::string_view zeros("\0\0", size);
        if (converter->convert(zeros, output, false) != ConversionStatus::incomplete_input) {
            return size;
        }
    }
    return 4;
}

/// Whether each ASCII byte converts to itself at once, so that it is neither an escape nor
/// buffered.
bool is_ascii_preserved(const std::string& encoding) {
    const auto converter = require_converter(encoding, ConversionDirection::to_utf8);
    return std::ranges::all_of(std::views::iota(0, 0x80), [&](int code) {
        const char byte = static_cast<char>(code);
        std::array<char, Decoder::min_output_size> buffer{};
        std::span<char> output = buffer;
        std::string_view input(&byte, 1);
        return converter->convert(input, output, false) == ConversionStatus::complete &&
               output.size() + 1 == buffer.size() && buffer[0] == byte;
    });
}

/// The size of the eight-byte words at the start of `bytes` that are all ASCII, or all are not.
template <bool IsAscii>
std::size_t measure_words(std::string_view bytes) {
    std::size_t size = 0;
    while (size + 8 <= bytes.size() &&
           ((load_word(bytes.data() + size) & broadcast_byte(0x80)) == 0) == IsAscii) {
        size += 8;
    }
    return size;
}

/// Appends the conversion of `text` to `output`, and returns whether all of it was valid.
bool append_converted(platform::Converter& converter, std::string_view text, std::string& output) {
    ConversionStatus status = ConversionStatus::output_full;
    while (status == ConversionStatus::output_full) {
        const std::size_t offset = output.size();
        output.resize(offset + text.size() + Decoder::min_output_size);
        std::span<char> unused = std::span(output).subspan(offset);
        status = converter.convert(text, unused, true);
        output.resize(output.size() - unused.size());
    }
    return status == ConversionStatus::complete;
}

} // namespace

std::string validate_encoding(const std::string& name) {
    if (is_one_of_names(name, {"utf-8", "utf8"})) {
        return {};
    }
    require_converter(name, ConversionDirection::to_utf8);
    return name;
}

Decoder::Decoder(const std::string& encoding)
    : converter_(require_converter(encoding, ConversionDirection::to_utf8)),
      unit_size_(measure_unit_size(encoding)),
      is_ascii_preserved_(is_ascii_preserved(encoding)) {}

// The converter takes each run of other words and the ASCII word after it, which completes any
// character and releases a buffered letter. The ASCII words after that are copied.
ConversionStatus Decoder::convert(std::string_view& bytes, std::span<char>& output, bool at_end) {
    while (is_ascii_preserved_) {
        const std::size_t size = measure_words<false>(bytes) + 8;
        if (size >= bytes.size()) {
            break;
        }
        std::string_view run = bytes.substr(0, size);
        const ConversionStatus status = converter_->convert(run, output, false);
        bytes.remove_prefix(size - run.size());
        if (status != ConversionStatus::complete) {
            return status;
        }
        const std::size_t ascii_size = measure_words<true>(bytes.substr(0, output.size()));
        output = output.subspan(bytes.copy(output.data(), ascii_size));
        bytes.remove_prefix(ascii_size);
    }
    return converter_->convert(bytes, output, at_end);
}

std::size_t Decoder::decode(std::string_view& bytes, bool at_end, std::span<char> output) {
    std::span<char> unused = output;
    while (!bytes.empty() && unused.size() >= min_output_size) {
        const ConversionStatus status = convert(bytes, unused, at_end);
        const bool is_invalid = status == ConversionStatus::invalid_input ||
                                (status == ConversionStatus::incomplete_input && at_end);
        if (!is_invalid || unused.size() < min_output_size) {
            break;
        }
        if (unit_size_ == 1) { // a buffered letter precedes the invalid byte
            converter_->flush(unused);
        }
        std::string escaped;
        for (const char byte : bytes.substr(0, unit_size_)) {
            append_undecodable(escaped, static_cast<unsigned char>(byte));
        }
        bytes.remove_prefix(std::min(unit_size_, bytes.size()));
        unused = unused.subspan(escaped.copy(unused.data(), unused.size()));
    }
    if (at_end && bytes.empty() &&
        unit_size_ == 1) { // a flush would reset the byte order of UTF-16
        converter_->flush(unused);
    }
    return output.size() - unused.size();
}

std::string Decoder::decode_all(std::string_view bytes) {
    std::string text;
    std::array<char, 256> buffer{};
    while (const std::size_t size = decode(bytes, true, buffer)) {
        text.append(buffer.data(), size);
    }
    return text;
}

Encoder::Encoder(const std::string& encoding)
    : encoding_(encoding),
      converter_(require_converter(encoding, ConversionDirection::from_utf8)),
      trial_converter_(require_converter(encoding, ConversionDirection::from_utf8)),
      trial_decoder_(encoding) {
    has_all_ascii_ = is_reversible(std::views::iota('\0', '\x7F') | std::ranges::to<std::string>());
}

bool Encoder::is_reversible(std::string_view text) {
    // The line feed makes a converter write a character that it has buffered.
    const std::string line = std::string(text) + '\n';
    std::string encoded;
    const bool is_encoded = append_converted(*trial_converter_, line, encoded);
    return trial_decoder_.decode_all(encoded) == line && is_encoded;
}

std::string_view Encoder::find_unencodable(std::string_view text) {
    while (!text.empty()) {
        if (has_all_ascii_ && static_cast<unsigned char>(text.front()) < 0x7F) {
            text.remove_prefix(1);
            continue;
        }
        const std::string_view rest = text;
        const Character character = consume_character(text);
        const std::string_view bytes = rest.substr(0, rest.size() - text.size());
        if (!character.valid) {
            return bytes;
        }
        const auto [entry, is_new] = reversibility_.try_emplace(character.code);
        if (is_new) {
            entry->second = is_reversible(bytes);
        }
        if (!entry->second) {
            return bytes;
        }
    }
    return {};
}

void Encoder::encode(std::string_view text, std::string& output) {
    const std::string_view character = find_unencodable(text);
    if (!character.empty() || !append_converted(*converter_, text, output)) {
        throw Error(
            fmt::format("the encoding {} has no character {}", encoding_, quote_text(character)));
    }
}

std::string decode_by_byte_order_mark(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return Decoder("utf-16").decode_all(bytes);
    }
    return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

} // namespace rowcall

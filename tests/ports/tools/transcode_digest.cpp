// Prints, for each encoding name in its arguments, digests of how this build decodes and encodes.
// tests/ports/compare_encodings.py compares the output of two builds.
#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>
#include <string>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "platform/process.hpp"
#include "text/transcoder.hpp"
#include "text/unicode.hpp"

namespace {

using namespace rowcall;

/// Every sequence whose bytes are within `ranges`, each followed by a line feed.
void append_sequences(std::string& bytes, std::span<const std::array<int, 2>> ranges,
                      const std::string& prefix = {}) {
    if (ranges.empty()) {
        bytes.append(prefix).push_back('\n');
        return;
    }
    for (int byte = ranges[0][0]; byte <= ranges[0][1]; ++byte) {
        append_sequences(bytes, ranges.subspan(1), prefix + static_cast<char>(byte));
    }
}

std::string make_input(std::string_view name, bool is_exhaustive) {
    using Ranges = std::initializer_list<std::array<int, 2>>;
    std::string bytes;
    append_sequences(bytes, Ranges{{0, 255}});
    if (is_exhaustive) {
        append_sequences(bytes, Ranges{{0, 255}, {0, 255}});
    }
    if (name == "EUC-JP") {
        append_sequences(bytes, Ranges{{0x8F, 0x8F}, {0xA0, 255}, {0xA0, 255}});
    } else if (name == "CP1255") {
        append_sequences(bytes, Ranges{{0xF9, 0xF9}, {0xC0, 0xD2}, {0xC0, 0xD2}});
    } else if (name == "GB18030") {
        // The Basic Multilingual Plane in full. The other planes are one linear range.
        append_sequences(bytes, Ranges{{0x81, 0x84}, {0x30, 0x39}, {0x81, 0xFE}, {0x30, 0x39}});
        append_sequences(bytes, Ranges{{0x85, 0xFE}, {0x30, 0x39}, {0x9A, 0x9A}, {0x30, 0x39}});
    }
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every platform must draw the same bytes
    std::minstd_rand generator(1);
    for (int count = is_exhaustive ? 10'001 : 101; count > 0; --count) {
        bytes += static_cast<char>(generator() >> 8);
    }
    return bytes;
}

/// Decodes in blocks of an odd size, so that characters cross their boundaries.
std::string decode_in_blocks(const std::string& name, std::string_view bytes) {
    constexpr std::size_t block_size = 251;
    Decoder decoder(name);
    std::string text;
    std::string_view pending = bytes.substr(0, 0);
    for (std::size_t offset = 0; offset < bytes.size(); offset += block_size) {
        pending = {pending.data(), pending.size() + bytes.substr(offset, block_size).size()};
        std::array<char, 100> buffer{};
        while (const std::size_t size =
                   decoder.decode(pending, offset + block_size >= bytes.size(), buffer)) {
            text.append(buffer.data(), size);
        }
    }
    return text;
}

std::string encode_characters(const std::string& name, bool is_exhaustive) {
    Encoder encoder(name);
    std::string bytes;
    for (std::int32_t code_point = 1; code_point < (is_exhaustive ? 0x10100 : 0x100);
         code_point += code_point < 0x3000 || code_point > 0xFE00 ? 1 : 7) {
        std::string character;
        append_utf8(character, code_point);
        if (encoder.find_unencodable(character).empty()) {
            encoder.encode(character, bytes);
        }
    }
    return bytes;
}

std::uint64_t get_digest(std::string_view bytes) {
    return XXH64(bytes.data(), bytes.size(), 0);
}

} // namespace

/// A name that starts with "+" gets every pair of bytes, and a wide sample of characters to encode.
int main(int argc, char** argv) {
    platform::prepare_process();
    for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
        const bool is_exhaustive = argument.starts_with('+');
        const std::string name(argument.substr(is_exhaustive ? 1 : 0));
        try {
            validate_encoding(name);
            const std::string input = make_input(name, is_exhaustive);
            std::string text = decode_in_blocks(name, input);
            for (const char* byte_order_mark : {"\xFF\xFE", "\xFE\xFF"}) {
                text += decode_in_blocks(name, byte_order_mark + input.substr(0, 600));
            }
            fmt::print("{} {:x} {:x}\n", argument, get_digest(text),
                       get_digest(encode_characters(name, is_exhaustive)));
        } catch (const std::invalid_argument&) {
            fmt::print("{} unavailable\n", argument);
        }
    }
}

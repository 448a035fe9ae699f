#include "platform/encoding_tables/table_codec.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <ranges>
#include <string>

#include <zlib.h>

namespace rowcall::platform {
namespace {

constexpr std::uint32_t short_key_count = 1 << 16;
constexpr std::uint32_t four_byte_base = 1 << 24;
constexpr std::uint32_t decode_only_flag = 1 << 24;

/// The values that each byte of a four-byte GB18030 sequence takes.
struct ByteRange {
    std::uint32_t first;
    std::uint32_t count;
};
constexpr std::array<ByteRange, 4> four_byte_ranges{
    {{0x81, 126}, {0x30, 10}, {0x81, 126}, {0x30, 10}}};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" // #embed is C++26
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wc23-extensions"
#else
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#endif
constexpr unsigned char compressed_tables[] = {
#embed ROWCALL_ENCODING_TABLES
};
#pragma GCC diagnostic pop

/// Reads a little-endian number whose bytes are `stride` apart.
std::uint32_t read_number(const void* bytes, std::size_t stride = 1) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < sizeof number; ++index) {
        number |= std::uint32_t{static_cast<const unsigned char*>(bytes)[index * stride]}
                  << 8 * index;
    }
    return number;
}

std::string_view get_tables() {
    static const std::string tables = [] {
        uLongf size = read_number(compressed_tables);
        std::string bytes(size, '\0');
        if (::uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, compressed_tables + 4,
                         sizeof compressed_tables - 4) != Z_OK) {
            throw std::bad_alloc();
        }
        return bytes;
    }();
    return tables;
}

/// Returns the three arrays of the encoding `name`, or nothing if there is no such encoding.
std::string_view find_arrays(std::string_view name) {
    const std::string delimited_name = ' ' + std::string(name) + ' ';
    for (std::string_view rest = get_tables(); !rest.empty();) {
        const std::string_view names = rest.substr(0, rest.find('\0'));
        const std::size_t arrays_offset = names.size() + 1 + 4;
        const std::size_t arrays_size = read_number(&rest[names.size() + 1]) * 3 * 4;
        if (names.contains(delimited_name)) {
            return rest.substr(arrays_offset, arrays_size);
        }
        rest.remove_prefix(arrays_offset + arrays_size);
    }
    return {};
}

/// Returns the key of `sequence`, or `DecodedCharacter::none`, which no run contains.
std::uint32_t make_key(std::string_view sequence) {
    std::uint32_t key = 0;
    for (std::size_t index = 0; index < sequence.size(); ++index) {
        const ByteRange range = sequence.size() == 4 ? four_byte_ranges[index] : ByteRange{0, 256};
        const std::uint32_t digit = static_cast<unsigned char>(sequence[index]) - range.first;
        if (digit >= range.count) {
            return DecodedCharacter::none;
        }
        key = key * range.count + digit;
    }
    return sequence.size() == 4 ? four_byte_base + key : key;
}

/// The inverse of `make_key`. Returns the byte count.
std::size_t write_sequence(std::uint32_t key, char* output) {
    const auto size = static_cast<std::size_t>(std::bit_width(key | 1) + 7) / 8;
    key %= four_byte_base;
    for (std::size_t index = size; index-- > 0;) {
        const ByteRange range = size == 4 ? four_byte_ranges[index] : ByteRange{0, 256};
        output[index] = static_cast<char>(range.first + key % range.count);
        key /= range.count;
    }
    return size;
}

} // namespace

std::optional<TableCodec> TableCodec::find(std::string_view name, ConversionDirection direction) {
    const std::string_view arrays = find_arrays(name);
    if (arrays.empty()) {
        return std::nullopt;
    }
    TableCodec codec;
    const std::size_t array_size = arrays.size() / 3;
    const std::size_t run_count = array_size / 4;
    std::uint32_t key = 0;
    std::uint32_t code_point = 0;
    for (std::size_t index = 0; index < run_count; ++index) {
        key += read_number(&arrays[index], run_count);
        code_point += read_number(&arrays[array_size + index], run_count);
        const std::uint32_t length = read_number(&arrays[2 * array_size + index], run_count);
        if (direction == ConversionDirection::to_utf8) {
            codec.add_decoding_run({key, code_point & ~decode_only_flag, length});
        } else if ((code_point & decode_only_flag) == 0) {
            codec.runs_.push_back({code_point, key, length});
        }
    }
    std::ranges::sort(codec.runs_, {}, &Run::source);
    return codec;
}

void TableCodec::add_decoding_run(Run run) {
    if (run.source >= short_key_count) {
        runs_.push_back(run);
    } else {
        short_keys_.resize(run.source + run.length, DecodedCharacter::none);
        std::ranges::copy(std::views::iota(run.target, run.target + run.length),
                          &short_keys_[run.source]);
    }
    // A lead byte has at least ten four-byte sequences, so the long runs need not be visited key by
    // key.
    const std::uint32_t step = run.source >= four_byte_base ? 10 : 1;
    for (std::uint32_t key = run.source / step * step; key < run.source + run.length; key += step) {
        std::array<char, max_encoded_size> sequence{};
        const auto size =
            static_cast<std::uint8_t>(write_sequence(std::max(key, run.source), sequence.data()));
        std::uint8_t& max_size = max_sizes_[static_cast<unsigned char>(sequence[0])];
        max_size = std::max(max_size, size);
    }
}

char32_t TableCodec::search_runs(std::uint32_t source) const {
    const auto next = std::ranges::upper_bound(runs_, source, {}, &Run::source);
    if (next == runs_.begin() || source - next[-1].source >= next[-1].length) {
        return DecodedCharacter::none;
    }
    return next[-1].target + (source - next[-1].source);
}

DecodedCharacter TableCodec::decode_sequence(std::string_view input, bool at_end) const {
    const std::size_t max_size = max_sizes_[static_cast<unsigned char>(input.front())];
    if (input.size() < max_size && !at_end) {
        return {ConversionStatus::incomplete_input};
    }
    for (std::size_t size = std::min(max_size, input.size()); size > 0; --size) {
        const std::uint32_t key = make_key(input.substr(0, size));
        const char32_t code_point = key < short_keys_.size() ? short_keys_[key] : search_runs(key);
        if (code_point != DecodedCharacter::none) {
            return {.code_point = code_point, .size = size};
        }
    }
    return {ConversionStatus::invalid_input};
}

std::size_t TableCodec::encode(char32_t code_point, char* output) const {
    const std::uint32_t key = search_runs(code_point);
    return key == DecodedCharacter::none ? 0 : write_sequence(key, output);
}

} // namespace rowcall::platform

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/encoding_tables/character.hpp"

namespace rowcall::platform {

/// An encoding from the tables of cmake/libraries/generate_encoding_tables.py, which defines keys
/// and runs.
class TableCodec {
public:
    /// `name` is in upper case.
    static std::optional<TableCodec> find(std::string_view name, ConversionDirection direction);

    /// Takes the longest mapped sequence, since windows-1255 and windows-1258 compose a letter with
    /// its marks.
    DecodedCharacter decode(std::string_view input, bool at_end) const {
        const auto lead = static_cast<unsigned char>(input.front());
        if (max_sizes_[lead] == 1) {
            return {.code_point = short_keys_[lead], .size = 1};
        }
        return decode_sequence(input, at_end);
    }
    /// Returns the byte count, or 0 if the encoding lacks `code_point`.
    std::size_t encode(char32_t code_point, char* output) const;

private:
    /// Maps `length` consecutive numbers from `source` to those from `target`.
    struct Run {
        std::uint32_t source;
        std::uint32_t target;
        std::uint32_t length;
    };

    void add_decoding_run(Run run);
    DecodedCharacter decode_sequence(std::string_view input, bool at_end) const;
    char32_t search_runs(std::uint32_t source) const;

    std::vector<Run>
        runs_; ///< sorted by source: long keys when decoding, code points when encoding
    std::vector<char32_t> short_keys_;          ///< code points of the one-byte and two-byte keys
    std::array<std::uint8_t, 256> max_sizes_{}; ///< of the sequences that start with each byte
};

} // namespace rowcall::platform

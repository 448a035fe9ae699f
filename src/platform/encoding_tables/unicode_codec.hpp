#pragma once

#include <optional>
#include <string_view>

#include "platform/encoding_tables/character.hpp"

namespace rowcall::platform {

/// UTF-16, UTF-32 or UCS-2. As in glibc on x86-64, text without a byte order mark is little-endian.
class UnicodeCodec {
public:
    /// `name` is in upper case.
    static std::optional<UnicodeCodec> find(std::string_view name);

    DecodedCharacter decode(std::string_view input, bool at_end);
    /// Returns the byte count, or 0 if the encoding lacks `code_point`.
    std::size_t encode(char32_t code_point, char* output);

private:
    char32_t read_unit(std::string_view input) const;
    void write_unit(char32_t unit, char*& output) const;

    std::size_t unit_size_ = 2;
    bool has_surrogates_ = false;
    bool is_big_endian_ = false;
    bool is_before_mark_ =
        false; ///< the name leaves the byte order open, and no unit has been converted
};

} // namespace rowcall::platform

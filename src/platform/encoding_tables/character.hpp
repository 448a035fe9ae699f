#pragma once

#include <cstddef>

#include "platform/converter.hpp"

namespace rowcall::platform {

/// The first character of some input. `size` is its byte count if `status` is complete.
struct DecodedCharacter {
    static constexpr char32_t none = 0xFFFFFFFF; ///< a byte order mark, or an unmapped sequence

    ConversionStatus status = ConversionStatus::complete;
    char32_t code_point = none;
    std::size_t size = 0;
};

/// No codec writes more for one character, with a byte order mark before it.
constexpr std::size_t max_encoded_size = 8;

} // namespace rowcall::platform

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "platform/converter.hpp"

namespace rowcall {

/// Returns `name`, or an empty string for UTF-8. Throws std::invalid_argument if this build lacks
/// the encoding, as the constructors below do.
std::string validate_encoding(const std::string& name);

/// Converts a stream in a declared encoding to UTF-8.
class Decoder {
public:
    explicit Decoder(const std::string& encoding);

    /// Converts from the front of `bytes` until they run out, perhaps inside a character, or
    /// `output` is full. Invalid bytes are escaped with `append_undecodable`. Returns the size
    /// written.
    std::size_t decode(std::string_view& bytes, bool at_end, std::span<char> output);
    /// Converts `bytes`, which end the stream.
    std::string decode_all(std::string_view bytes);

    /// With a smaller `output`, `decode` may make no progress.
    static constexpr std::size_t min_output_size = 16;

private:
    platform::ConversionStatus convert(std::string_view& bytes, std::span<char>& output,
                                       bool at_end);

    std::unique_ptr<platform::Converter> converter_;
    std::size_t unit_size_; ///< the bytes to skip after invalid input, to stay aligned
    bool is_ascii_preserved_;
};

/// Converts a stream of UTF-8 to a declared encoding, without substituting any character.
/// An instance is not thread-safe.
class Encoder {
public:
    explicit Encoder(const std::string& encoding);

    /// Returns the first character of `text` that would not decode to itself, or an empty view.
    std::string_view find_unencodable(std::string_view text);
    /// Appends the encoded `text`, which consists of whole characters, to `output`. The first call
    /// writes the byte order mark of utf-16. Throws Error if `find_unencodable` finds a character.
    void encode(std::string_view text, std::string& output);

private:
    bool is_reversible(std::string_view text);

    std::string encoding_;
    std::unique_ptr<platform::Converter> converter_;
    std::unique_ptr<platform::Converter> trial_converter_;
    Decoder trial_decoder_;
    std::unordered_map<std::int32_t, bool> reversibility_; ///< by code point
    bool has_all_ascii_ = false;
};

/// Returns `bytes` as UTF-8 without a byte order mark. Notepad and Windows PowerShell write one
/// before UTF-8 and UTF-16.
std::string decode_by_byte_order_mark(std::string_view bytes);

} // namespace rowcall

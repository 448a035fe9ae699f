#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace rowcall::platform {

enum class ConversionDirection : std::uint8_t { to_utf8, from_utf8 };
enum class ConversionStatus : std::uint8_t {
    complete,
    output_full,
    incomplete_input,
    invalid_input
};

/// Converts a stream between UTF-8 and one other encoding. iconv/ implements it with glibc, and
/// encoding_tables/ with tables generated from glibc.
class Converter {
public:
    virtual ~Converter() = default;

    /// Advances `input` and `output` past each converted character, and returns why it stopped.
    /// `at_end` means that no more input follows.
    virtual ConversionStatus convert(std::string_view& input, std::span<char>& output,
                                     bool at_end) = 0;
    /// Writes a letter that is buffered in case a combining mark follows, and resets the shift
    /// state.
    virtual void flush(std::span<char>& /*output*/) {}
};

/// Returns nullptr if this build does not have `encoding`.
std::unique_ptr<Converter> open_converter(const std::string& encoding,
                                          ConversionDirection direction);

/// A clause for error messages that says which encodings this build has.
std::string_view describe_available_encodings();

} // namespace rowcall::platform

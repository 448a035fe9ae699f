#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace rowcall {

/// Why a text is not a valid identifier.
enum class IdentifierError : std::uint8_t { none, country, length, form, check_digits, unknown };

/// An upper bound on the size of a compact identifier.
constexpr std::size_t max_identifier_size = 40;

/// Makes a type of identifier out of text. Values are stored, compared and written in compact
/// form: in upper case, without spaces or `separators`.
struct TextValidator {
    using Buffer = std::span<char, max_identifier_size>;

    std::string_view description; ///< follows "is not": "an IBAN"
    std::string_view sample;      ///< invented, for templates; part of their stored format
    std::string_view separators;  ///< punctuation that the printed form may contain
    /// Must reject any text that is not in compact form.
    IdentifierError (*validate)(std::string_view compact_text);

    /// Returns the compact form of `text` if it is valid: `text` itself, or a view of `buffer`.
    std::optional<std::string_view> parse(std::string_view text, Buffer buffer) const;
    /// Returns a sentence that says why `parse` rejects `text`.
    std::string_view explain_error(std::string_view text) const;
};

} // namespace rowcall

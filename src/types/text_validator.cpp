#include "types/text_validator.hpp"

#include <array>

#include "text/text.hpp"

namespace rowcall {
namespace {

/// Writes the compact form of `text` to `buffer`. A text that does not fit is truncated, which
/// leaves it longer than any valid identifier.
std::string_view make_compact(std::string_view text, std::string_view separators,
                              TextValidator::Buffer buffer) {
    std::size_t size = 0;
    for (std::size_t index = 0; index < text.size() && size < buffer.size(); ++index) {
        const char c = text[index];
        if (static_cast<signed char>(c) < '0' && c != ' ') [[unlikely]] {
            const std::size_t skip_size =
                separators.contains(c) ? 1 : get_leading_padding_size(text.substr(index));
            if (skip_size > 0) {
                index += skip_size - 1;
                continue;
            }
        }
        buffer[size] = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        size += c != ' ' ? 1 : 0;
    }
    return {buffer.data(), size};
}

} // namespace

std::optional<std::string_view> TextValidator::parse(std::string_view text, Buffer buffer) const {
    if (validate(text) == IdentifierError::none) {
        return text;
    }
    const std::string_view compact_text = make_compact(text, separators, buffer);
    return validate(compact_text) == IdentifierError::none ? std::optional(compact_text)
                                                           : std::nullopt;
}

std::string_view TextValidator::explain_error(std::string_view text) const {
    std::array<char, max_identifier_size> buffer{};
    switch (validate(make_compact(text, separators, buffer))) {
    case IdentifierError::country: return "It does not start with a known country code.";
    case IdentifierError::length: return "It has too few or too many characters.";
    case IdentifierError::form: return "It has a character that is not allowed at that position.";
    case IdentifierError::check_digits: return "Its check digits do not match.";
    case IdentifierError::unknown: return "The standard has no such code.";
    case IdentifierError::none: break;
    }
    return {};
}

} // namespace rowcall

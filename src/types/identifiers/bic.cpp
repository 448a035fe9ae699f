// ISO 9362: six letters for the bank and country, a location code and an optional branch code.
#include "types/identifiers/check_digits.hpp"

namespace rowcall {
namespace {

IdentifierError validate_bic(std::string_view bic) {
    if (bic.size() != 8 && bic.size() != 11) {
        return IdentifierError::length;
    }
    const bool is_valid =
        std::ranges::all_of(bic.substr(0, 6), is_upper) &&
        std::ranges::all_of(bic.substr(6), [](char c) { return is_upper(c) || is_digit(c); });
    return is_valid ? IdentifierError::none : IdentifierError::form;
}

} // namespace

extern constexpr TextValidator bic_validator{
    .description = "a BIC", .sample = "ABCDDEF0", .validate = validate_bic};

} // namespace rowcall

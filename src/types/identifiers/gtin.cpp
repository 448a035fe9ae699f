// GS1 Global Trade Item Numbers: EAN-8, UPC-A, EAN-13 and GTIN-14.
#include "types/identifiers/check_digits.hpp"

namespace rowcall {
namespace {

IdentifierError validate_gtin(std::string_view gtin) {
    if (!is_all_digits(gtin)) {
        return IdentifierError::form;
    }
    if (gtin.size() != 8 && (gtin.size() < 12 || gtin.size() > 14)) {
        return IdentifierError::length;
    }
    int sum = 0;
    for (std::size_t index = 0; index < gtin.size(); ++index) {
        sum += get_digit(gtin[index]) * ((gtin.size() - index) % 2 == 0 ? 3 : 1);
    }
    return require_check_digits(sum % 10 == 0);
}

} // namespace

extern constexpr TextValidator gtin_validator{.description = "a GTIN of 8, 12, 13 or 14 digits",
                                              .sample = "2000000000008",
                                              .validate = validate_gtin};

} // namespace rowcall

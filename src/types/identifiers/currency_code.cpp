#include "types/text_validator.hpp"
#include "value/currency.hpp"

namespace rowcall {
namespace {

IdentifierError validate_currency_code(std::string_view code) {
    return find_currency(code) != nullptr ? IdentifierError::none : IdentifierError::unknown;
}

} // namespace

extern constexpr TextValidator currency_validator{
    .description = "an ISO 4217 currency code such as EUR",
    .sample = "EUR",
    .validate = validate_currency_code};

} // namespace rowcall

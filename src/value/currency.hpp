#pragma once

#include <optional>
#include <string_view>

namespace rowcall {

/// An entry of ISO 4217.
struct Currency {
    std::string_view code;
    /// The number of decimals; nullopt where the standard gives none, as for gold (XAU).
    std::optional<int> minor_units;
};

/// Returns the currency with this upper-case `code`, or nullptr. The pointer is static.
const Currency* find_currency(std::string_view code);
/// The decimals of an amount in the currency `code`: 2 if ISO 4217 does not list it, and 6 if it
/// lists it without any.
int get_minor_units(std::string_view code);

} // namespace rowcall

#pragma once

#include <string_view>

namespace rowcall {

/// Whether `symbol` is an ISO 4217 code or a known currency symbol such as "€", "R$" or "kr".
bool is_currency_symbol(std::string_view symbol);

/// Whether one currency can be written as both `a` and `b`: "$" and "USD" can, "$" and "€" cannot.
bool can_be_same_currency(std::string_view a, std::string_view b);

} // namespace rowcall

#include "value/currency_symbol.hpp"

#include <algorithm>
#include <ranges>

#include "value/currency.hpp"

namespace rowcall {
namespace {

/// Both members are lists separated by spaces.
struct CurrencySymbols {
    std::string_view symbols;
    std::string_view codes;
};

constexpr CurrencySymbols currency_symbols[] = {
    {"$ ＄",
     "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP CUP BRL NIO BSD BBD BMD BZD BND FJD GYD "
     "JMD KYD LRD NAD SBD SRD TTD XCD CVE MOP TOP WST"},
    {"US$ U$S $US", "USD"},
    {"C$", "CAD NIO"},
    {"CA$ Can$ $CA", "CAD"},
    {"A$ AU$", "AUD"},
    {"NZ$", "NZD"},
    {"S$ SG$", "SGD"},
    {"HK$", "HKD"},
    {"NT$", "TWD"},
    {"MX$ Mex$", "MXN"},
    {"RD$", "DOP"},
    {"R$", "BRL"},
    {"€ Euro Euros euro euros Eur eur", "EUR"},
    {"£ ￡", "GBP EGP GIP FKP SHP LBP SYP SSP"},
    {"¥ ￥", "JPY CNY"},
    {"円 JP¥", "JPY"},
    {"元", "CNY TWD HKD"},
    {"RMB CN¥", "CNY"},
    {"₩ ￦ 원", "KRW KPW"},
    {"₹", "INR"},
    {"Rs Rs. ₨", "INR PKR LKR NPR MUR SCR"},
    {"₽ руб руб.", "RUB"},
    {"р.", "RUB BYN"},
    {"₴ грн грн.", "UAH"},
    {"₸", "KZT"},
    {"лв лв.", "BGN"},
    {"kr kr. Kr Kr.", "SEK NOK DKK ISK"},
    {"Fr Fr. fr.", "CHF XOF XAF"},
    {"SFr SFr.", "CHF"},
    {"zł", "PLN"},
    {"Kč", "CZK"},
    {"Ft", "HUF"},
    {"lei", "RON MDL"},
    {"₺ TL", "TRY"},
    {"₪", "ILS"},
    {"₫", "VND"},
    {"฿", "THB"},
    {"₱", "PHP"},
    {"₦", "NGN"},
    {"₵ GH₵", "GHS"},
    {"₡", "CRC"},
    {"₲", "PYG"},
    {"₾", "GEL"},
    {"₼", "AZN"},
    {"৳", "BDT"},
    {"R", "ZAR"},
    {"RM", "MYR"},
    {"Rp", "IDR"},
    {"KSh Ksh", "KES"},
};

auto split_list(std::string_view list) {
    return list | std::views::split(' ') |
           std::views::transform([](auto item) { return std::string_view(item); });
}

/// The codes that `symbol` can denote. A symbol that is not in the table denotes only itself.
std::string_view get_possible_codes(std::string_view symbol) {
    for (const auto& [symbols, codes] : currency_symbols) {
        if (std::ranges::contains(split_list(symbols), symbol)) {
            return codes;
        }
    }
    return symbol;
}

} // namespace

bool is_currency_symbol(std::string_view symbol) {
    return get_possible_codes(symbol) != symbol || find_currency(symbol) != nullptr;
}

bool can_be_same_currency(std::string_view a, std::string_view b) {
    if (a == b) {
        return true;
    }
    const std::string_view other_codes = get_possible_codes(b);
    return std::ranges::any_of(split_list(get_possible_codes(a)), [&](std::string_view code) {
        return std::ranges::contains(split_list(other_codes), code);
    });
}

} // namespace rowcall

#include "value/currency.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace rowcall {
namespace {

struct CurrencyGroup {
    std::optional<int> minor_units;
    std::string_view codes; ///< each followed by a space
};

/// The active codes, and those withdrawn since 2023, which recent ledgers still contain.
constexpr CurrencyGroup currency_groups[] = {
    {0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF "},
    {2,
     "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP "
     "BYN BZD CAD CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR "
     "FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR "
     "KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR "
     "MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK "
     "SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN "
     "UYU UZS VED VES WST XAD XCD XCG YER ZAR ZMW ZWG ZWL "},
    {3, "BHD IQD JOD KWD LYD OMR TND "},
    {4, "CLF UYW "},
    {std::nullopt, "XAG XAU XBA XBB XBC XBD XDR XPD XPT XSU XTS XUA XXX "},
};

constexpr std::size_t currency_code_size = 3;
constexpr std::size_t alphabet_size = 26;

/// Interprets three upper-case letters as a number in base 26.
constexpr std::size_t get_code_index(std::string_view code) {
    std::size_t index = 0;
    for (const char letter : code) {
        index = index * alphabet_size + static_cast<std::size_t>(letter - 'A');
    }
    return index;
}

struct CurrencyTable {
    std::array<Currency, 256> currencies{}; ///< the first is unused
    std::array<std::uint8_t, alphabet_size * alphabet_size * alphabet_size> indexes{};
};

constexpr CurrencyTable currency_table = [] {
    CurrencyTable table;
    std::uint8_t count = 0;
    for (const auto& [minor_units, codes] : currency_groups) {
        for (std::size_t offset = 0; offset < codes.size(); offset += currency_code_size + 1) {
            const std::string_view code = codes.substr(offset, currency_code_size);
            table.currencies[++count] = {code, minor_units};
            table.indexes[get_code_index(code)] = count;
        }
    }
    return table;
}();

} // namespace

int get_minor_units(std::string_view code) {
    const Currency* currency = find_currency(code);
    return currency != nullptr ? currency->minor_units.value_or(6) : 2;
}

const Currency* find_currency(std::string_view code) {
    if (code.size() != currency_code_size ||
        !std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        return nullptr;
    }
    const std::uint8_t index = currency_table.indexes[get_code_index(code)];
    return index != 0 ? &currency_table.currencies[index] : nullptr;
}

} // namespace rowcall

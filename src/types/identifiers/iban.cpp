// ISO 13616: a country code, two check digits and an account number in that country's structure.
#include <array>
#include <cstdint>
#include <utility>

#include "types/identifiers/check_digits.hpp"
#include "types/text_validator.hpp"

namespace rowcall {
namespace {

/// The account number's structure in each country, as runs of digits (n), letters (a) or both (c).
constexpr std::string_view iban_countries[] = {
    "AD 8n12c",   "AE 19n",    "AL 8n16c",    "AT 16n",      "AZ 4a20c",    "BA 16n",
    "BE 12n",     "BG 4a6n8c", "BH 4a14c",    "BI 23n",      "BR 23n1a1c",  "BY 4c4n16c",
    "CH 5n12c",   "CR 18n",    "CY 8n16c",    "CZ 20n",      "DE 18n",      "DJ 23n",
    "DK 14n",     "DO 4c20n",  "EE 16n",      "EG 25n",      "ES 20n",      "FI 14n",
    "FK 2a12n",   "FO 14n",    "FR 10n11c2n", "GB 4a14n",    "GE 2a16n",    "GI 4a15c",
    "GL 14n",     "GR 7n16c",  "GT 24c",      "HN 4a20n",    "HR 17n",      "HU 24n",
    "IE 4a14n",   "IL 19n",    "IQ 4a15n",    "IS 22n",      "IT 1a10n12c", "JO 4a4n18c",
    "KW 4a22c",   "KZ 3n13c",  "LB 4n20c",    "LC 4a24c",    "LI 5n12c",    "LT 16n",
    "LU 3n13c",   "LV 4a13c",  "LY 21n",      "MC 10n11c2n", "MD 20c",      "ME 18n",
    "MK 3n10c2n", "MN 16n",    "MR 23n",      "MT 4a5n18c",  "MU 4a19n3a",  "NI 4a20n",
    "NL 4a10n",   "NO 11n",    "OM 3n16c",    "PK 4a16c",    "PL 24n",      "PS 4a21c",
    "PT 21n",     "QA 4a21c",  "RO 4a16c",    "RS 18n",      "RU 14n15c",   "SA 2n18c",
    "SC 4a20n3a", "SD 14n",    "SE 20n",      "SI 15n",      "SK 20n",      "SM 1a10n12c",
    "SO 19n",     "ST 21n",    "SV 4a20n",    "TL 19n",      "TN 20n",      "TR 6n16c",
    "UA 6n19c",   "VA 18n",    "VG 4a16n",    "XK 16n",      "YE 4a4n18c",
};

/// Bit i of a mask stands for character i of the account number.
struct AccountStructure {
    std::uint32_t digit_mask = 0;
    std::uint32_t letter_mask = 0;
    std::size_t size = 0; ///< 0 for a country without IBANs
};

constexpr std::size_t iban_prefix_size = 4;
constexpr std::size_t letter_count = 26;

constexpr std::size_t get_country_index(std::string_view iban) {
    return static_cast<std::size_t>(iban[0] - 'A') * letter_count +
           static_cast<std::size_t>(iban[1] - 'A');
}

constexpr auto account_structures = [] {
    std::array<AccountStructure, letter_count * letter_count> structures{};
    for (const std::string_view country : iban_countries) {
        AccountStructure& structure = structures[get_country_index(country)];
        std::size_t run_size = 0;
        for (const char c : country.substr(3)) {
            if (is_digit(c)) {
                run_size = run_size * 10 + get_digit(c);
                continue;
            }
            const std::uint32_t run_mask = ((1U << run_size) - 1) << structure.size;
            structure.digit_mask |= c == 'n' ? run_mask : 0;
            structure.letter_mask |= c == 'a' ? run_mask : 0;
            structure.size += std::exchange(run_size, 0);
        }
    }
    return structures;
}();

IdentifierError validate_iban(std::string_view iban) {
    if (iban.size() < iban_prefix_size || !is_upper(iban[0]) || !is_upper(iban[1]) ||
        account_structures[get_country_index(iban)].size == 0) {
        return IdentifierError::country;
    }
    const AccountStructure& structure = account_structures[get_country_index(iban)];
    const std::string_view account = iban.substr(iban_prefix_size);
    if (account.size() != structure.size) {
        return IdentifierError::length;
    }
    Mod97 checksum;
    std::uint32_t letter_mask = 0;
    for (std::size_t index = 0; index < account.size();) {
        if (index + 8 <= account.size() && checksum.add_eight_digits(account.data() + index)) {
            index += 8;
            continue;
        }
        const char c = account[index];
        if (!is_digit(c) && !is_upper(c)) {
            return IdentifierError::form;
        }
        letter_mask |= (is_upper(c) ? 1U : 0U) << index++;
        checksum.add(c);
    }
    const std::string_view check_digits = iban.substr(2, 2);
    if (!is_all_digits(check_digits) || (letter_mask & structure.digit_mask) != 0 ||
        (~letter_mask & structure.letter_mask) != 0) {
        return IdentifierError::form;
    }
    checksum.add(iban.substr(0, iban_prefix_size));
    // 00, 01 and 99 are congruent to valid check digits, but the algorithm never produces them.
    const std::uint64_t check_value = parse_digits(check_digits);
    return require_check_digits(checksum.get_remainder() == 1 && check_value >= 2 &&
                                check_value <= 98);
}

} // namespace

extern constexpr TextValidator iban_validator{
    .description = "an IBAN", .sample = "DE36000000000000000000", .validate = validate_iban};

} // namespace rowcall

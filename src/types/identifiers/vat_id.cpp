// VAT identification numbers of the EU, the United Kingdom and Switzerland, with a country prefix.
#include <ranges>
#include <string>

#include "types/identifiers/check_digits.hpp"
#include "value/calendar.hpp"

namespace rowcall {
namespace {

// Each function receives the number without its prefix, after it has matched the table's mask.

/// Parses `count` digits from `offset`.
int parse_part(std::string_view number, std::size_t offset, std::size_t count = 2) {
    return static_cast<int>(parse_digits(number.substr(offset, count)));
}

bool ends_with_digit(std::string_view number, int digit) {
    return get_digit(number.back()) == digit;
}

/// The number's weighted sum is a multiple of `Modulus`.
template <int Modulus, int... Weights>
bool has_zero_remainder(std::string_view number) {
    return get_weighted_sum(number, {Weights...}) % Modulus == 0;
}

/// The last digit is the weighted sum modulo 11, with 0 for 10.
template <int... Weights>
bool ends_with_remainder(std::string_view number) {
    return ends_with_digit(number, get_weighted_sum(number, {Weights...}) % 11 % 10);
}

/// The same, but a remainder of 10 selects the weights `second`.
bool ends_with_second_remainder(std::string_view number, std::initializer_list<int> first,
                                std::initializer_list<int> second) {
    const int remainder = get_weighted_sum(number, first) % 11;
    return ends_with_digit(number,
                           remainder < 10 ? remainder : get_weighted_sum(number, second) % 11 % 10);
}

bool is_valid_at(std::string_view number) {
    return ends_with_digit(number, (16 - get_luhn_checksum(number.substr(1, 7))) % 10);
}

bool is_valid_be(std::string_view number) {
    return parse_digits(number) > 0 && (parse_part(number, 0, 8) + parse_part(number, 8)) % 97 == 0;
}

bool is_valid_bg_company(std::string_view number) {
    return ends_with_second_remainder(number, {1, 2, 3, 4, 5, 6, 7, 8}, {3, 4, 5, 6, 7, 8, 9, 10});
}

/// A citizen's number, which starts with a date of birth, a foreigner's, or another.
bool is_valid_bg_person(std::string_view number) {
    const int month = parse_part(number, 2);
    const int century = month > 40 ? 2000 : (month > 20 ? 1800 : 1900);
    return (month < 60 &&
            is_real_day(century + parse_part(number, 0), month % 20, parse_part(number, 4)) &&
            ends_with_remainder<2, 4, 8, 5, 10, 9, 7, 3, 6>(number)) ||
           has_zero_remainder<10, 21, 19, 17, 13, 11, 9, 7, 3, 1, -1>(number) ||
           has_zero_remainder<11, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1>(number);
}

/// The enterprise number (UID), which may be followed by the name of the tax.
bool is_valid_ch(std::string_view number) {
    constexpr std::string_view suffixes[] = {"", "MWST", "TVA", "IVA", "TPV"};
    return std::ranges::contains(suffixes, number.substr(10)) &&
           has_zero_remainder<11, 5, 4, 3, 2, 7, 6, 5, 4, 1>(number.substr(1));
}

bool is_valid_cy(std::string_view number) {
    constexpr int even_index_values[] = {1, 0, 5, 7, 9, 13, 15, 17, 19, 21};
    int sum = 0;
    for (std::size_t index = 0; index < 8; index += 2) {
        sum += even_index_values[get_digit(number[index])] + get_digit(number[index + 1]);
    }
    return !number.starts_with("12") && number.back() == 'A' + sum % 26;
}

bool is_valid_cz_company(std::string_view number) {
    const int remainder = get_weighted_sum(number, {8, 7, 6, 5, 4, 3, 2}) % 11;
    return number.front() != '9' && ends_with_digit(number, (11 - remainder) % 10);
}

/// The Czech and Slovak birth number: nine digits until 1953, then ten with a check digit.
bool is_valid_birth_number(std::string_view number) {
    const bool is_short = number.size() == 9;
    int year = 1900 + parse_part(number, 0);
    year += is_short ? (year >= 1980 ? -100 : 0) : (year < 1954 ? 100 : 0);
    if (!is_real_day(year, parse_part(number, 2) % 50 % 20, parse_part(number, 4))) {
        return false;
    }
    const int remainder = parse_part(number, 0, 9) % 11;
    return is_short ? year < 1954
                    : ends_with_digit(number, year < 1985 ? remainder % 10 : remainder);
}

bool is_valid_cz_person(std::string_view number) {
    if (number.size() != 9 || number.front() != '6') {
        return is_valid_birth_number(number);
    }
    const int remainder = get_weighted_sum(number, {0, 8, 7, 6, 5, 4, 3, 2}) % 11;
    return ends_with_digit(number, (remainder + 8) % 10);
}

/// A resident's or foreigner's number ends in a letter, a company's in a Luhn digit or its letter.
bool is_valid_es(std::string_view number) {
    constexpr std::string_view personal_letters = "TRWAGMYFPDXBNJZSQVHLCKE";
    const char first = number.front();
    if (is_digit(first) || std::string_view("KLMXYZ").contains(first)) {
        const int leading_digit = is_digit(first) ? get_digit(first) : std::max(first - 'X', 0);
        return number.back() ==
               personal_letters[(leading_digit * 10'000'000 + parse_part(number, 1, 7)) % 23];
    }
    std::string digits(number.substr(1));
    if (const auto index = std::string_view("JABCDEFGHI").find(digits.back()); index < 10) {
        digits.back() = static_cast<char>('0' + index);
    }
    return std::string_view("ABCDEFGHJNPQRSUVW").contains(first) && is_digit(digits.back()) &&
           get_luhn_checksum(digits) == 0;
}

/// A key of two characters, then the SIREN. Numbers of Monaco start with 000, and are no SIREN.
bool is_valid_fr(std::string_view number) {
    constexpr std::string_view alphabet = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    const std::string_view siren = number.substr(2);
    const std::size_t first = alphabet.find(number[0]);
    const std::size_t second = alphabet.find(number[1]);
    if (std::max(first, second) == std::string_view::npos ||
        (!siren.starts_with("000") && get_luhn_checksum(siren) != 0)) {
        return false;
    }
    if (first < 10 && second < 10) {
        return first * 10 + second == (parse_digits(siren) * 100 + 12) % 97;
    }
    const std::size_t key = first < 10 ? first * 24 + second - 10 : first * 34 + second - 100;
    return (parse_digits(siren) + 1 + key / 11) % 11 == key % 11;
}

bool is_valid_gb(std::string_view number) {
    const int remainder = get_weighted_sum(number, {8, 7, 6, 5, 4, 3, 2, 10, 1}) % 97;
    return remainder == 0 || (number.front() != '0' && (remainder == 42 || remainder == 55));
}

/// A government department (GD000 to GD499) or health authority (HA500 to HA999).
bool is_valid_gb_authority(std::string_view number) {
    const bool is_long = number.size() > 5;
    const int serial_number = parse_part(number, is_long ? 6 : 2, 3);
    return number.starts_with(serial_number < 500 ? "GD" : "HA") &&
           (!is_long || serial_number % 97 == parse_part(number, 9));
}

constexpr std::string_view irish_letters = "WABCDEFGHIJKLMNOPQRSTUV";

bool is_valid_ie(std::string_view number) {
    const std::size_t last = number.size() == 9 ? irish_letters.find(number.back()) : 0;
    return last != std::string_view::npos &&
           number[7] ==
               irish_letters[(get_weighted_sum(number, {8, 7, 6, 5, 4, 3, 2}) + 9 * last) % 23];
}

/// The form before 2013, whose second character is a letter, + or *.
bool is_valid_ie_old(std::string_view number) {
    return number[7] == irish_letters[get_weighted_sum(number, {2, 0, 7, 6, 5, 4, 3}) % 23];
}

bool is_valid_it(std::string_view number) {
    const int office = parse_part(number, 7, 3);
    constexpr int special_offices[] = {120, 121, 888, 999};
    return parse_part(number, 0, 7) > 0 && get_luhn_checksum(number) == 0 &&
           ((office >= 1 && office <= 100) || std::ranges::contains(special_offices, office));
}

bool is_valid_lt(std::string_view number) {
    return number.size() == 9
               ? ends_with_second_remainder(number, {1, 2, 3, 4, 5, 6, 7, 8},
                                            {3, 4, 5, 6, 7, 8, 9, 1})
               : ends_with_second_remainder(number, {1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2},
                                            {3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4});
}

bool is_valid_lu(std::string_view number) {
    return parse_part(number, 0, 6) % 89 == parse_part(number, 6);
}

/// A person's number starts with a date of birth or, if issued since 2017, with 32.
bool is_valid_lv(std::string_view number) {
    if (number.front() > '3') {
        return get_weighted_sum(number, {9, 1, 4, 8, 3, 10, 2, 5, 7, 6, 1}) % 11 == 3;
    }
    const int year = 1800 + get_digit(number[6]) * 100 + parse_part(number, 4);
    const int sum = 1 + get_weighted_sum(number, {10, 5, 8, 4, 2, 1, 6, 3, 7, 9});
    return (number.starts_with("32") ||
            is_real_day(year, parse_part(number, 2), parse_part(number, 0))) &&
           ends_with_digit(number, sum % 11 % 10);
}

/// A company's number passes the 11-test, and a sole trader's MOD 97-10.
bool is_valid_nl(std::string_view number) {
    Mod97 checksum;
    checksum.add("NL");
    checksum.add(number);
    return parse_part(number, 0, 9) > 0 && parse_part(number, 10) > 0 &&
           (has_zero_remainder<11, 9, 8, 7, 6, 5, 4, 3, 2, -1>(number) ||
            checksum.get_remainder() == 1);
}

bool is_valid_pt(std::string_view number) {
    const int remainder = get_weighted_sum(number, {9, 8, 7, 6, 5, 4, 3, 2}) % 11;
    return ends_with_digit(number, (11 - remainder) % 11 % 10);
}

bool is_valid_ro_company(std::string_view number) {
    return ends_with_remainder<70, 50, 30, 20, 10, 70, 50, 30, 20>(
        std::string(10 - number.size(), '0').append(number));
}

bool is_valid_ro_person(std::string_view number) {
    constexpr int centuries[] = {0, 1900, 1900, 1800, 1800, 2000, 2000, 1900, 1900, 1900};
    const int remainder = get_weighted_sum(number, {2, 7, 9, 1, 4, 6, 3, 5, 8, 2, 7, 9}) % 11;
    return is_real_day(centuries[get_digit(number[0])] + parse_part(number, 1),
                       parse_part(number, 3), parse_part(number, 5)) &&
           ends_with_digit(number, remainder == 10 ? 1 : remainder);
}

bool is_valid_se(std::string_view number) {
    return get_luhn_checksum(number.substr(0, 10)) == 0;
}

bool is_valid_si(std::string_view number) {
    const int remainder = get_weighted_sum(number, {8, 7, 6, 5, 4, 3, 2}) % 11;
    return remainder != 0 && ends_with_digit(number, (11 - remainder) % 10);
}

bool is_valid_sk(std::string_view number) {
    return is_valid_birth_number(number) ||
           (number[0] != '0' && std::string_view("234789").contains(number[2]) &&
            parse_digits(number) % 11 == 0);
}

struct VatScheme {
    std::string_view country;
    /// One character for each of the number's: # a digit, ! a digit other than 0, @ a letter,
    /// ? a digit or letter, ~ a letter, + or *, anything else itself. Alternatives are separated
    /// by spaces.
    std::string_view masks;
    bool (*is_valid)(std::string_view number);
};

/// Sorted by country.
constexpr VatScheme vat_schemes[] = {
    {"AT", "U########", is_valid_at},
    {"BE", "##########", is_valid_be},
    {"BG", "#########", is_valid_bg_company},
    {"BG", "##########", is_valid_bg_person},
    {"CH", "E######### E#########@@@ E#########MWST", is_valid_ch},
    {"CY", "########@", is_valid_cy},
    {"CZ", "########", is_valid_cz_company},
    {"CZ", "######### ##########", is_valid_cz_person},
    {"DE", "!########", is_valid_mod_11_10},
    {"DK", "!#######", has_zero_remainder<11, 2, 7, 6, 5, 4, 3, 2, 1>},
    {"EE", "#########", has_zero_remainder<10, 3, 7, 1, 3, 7, 1, 3, 7, 1>},
    {"EL", "#########", ends_with_remainder<256, 128, 64, 32, 16, 8, 4, 2>},
    {"ES", "?#######?", is_valid_es},
    {"FI", "########", has_zero_remainder<11, 7, 9, 10, 5, 8, 4, 2, 1>},
    {"FR", "??#########", is_valid_fr},
    {"GB", "######### ############", is_valid_gb},
    {"GB", "@@### @@8888#####", is_valid_gb_authority},
    {"HR", "###########", is_valid_mod_11_10},
    {"HU", "########", has_zero_remainder<10, 9, 7, 3, 1, 9, 7, 3, 1>},
    {"IE", "#######@ #######@@", is_valid_ie},
    {"IE", "#~#####@", is_valid_ie_old},
    {"IT", "###########", is_valid_it},
    {"LT", "#######1# ##########1#", is_valid_lt},
    {"LU", "########", is_valid_lu},
    {"LV", "###########", is_valid_lv},
    {"MT", "!#######", has_zero_remainder<37, 3, 4, 6, 7, 8, 9, 10, 1>},
    {"NL", "#########B##", is_valid_nl},
    {"PL", "##########", has_zero_remainder<11, 6, 5, 7, 2, 3, 4, 5, 6, 7, -1>},
    {"PT", "!########", is_valid_pt},
    {"RO", "!# !## !### !#### !##### !###### !####### !######## !#########", is_valid_ro_company},
    {"RO", "!############", is_valid_ro_person},
    {"SE", "##########01", is_valid_se},
    {"SI", "!#######", is_valid_si},
    {"SK", "##########", is_valid_sk},
};
static_assert(std::ranges::is_sorted(vat_schemes, {}, &VatScheme::country));

bool matches_mask_character(char c, char mask) {
    switch (mask) {
    case '#': return is_digit(c);
    case '!': return is_digit(c) && c != '0';
    case '@': return is_upper(c);
    case '?': return is_digit(c) || is_upper(c);
    case '~': return is_upper(c) || c == '+' || c == '*';
    default: return c == mask;
    }
}

IdentifierError validate_vat_id(std::string_view vat_id) {
    std::string_view country = vat_id.substr(0, 2);
    const std::string_view number = vat_id.substr(country.size());
    // Northern Ireland uses the British numbers, and Greece is also written with its ISO code.
    country = country == "XI" ? "GB" : (country == "GR" ? "EL" : country);
    const auto schemes = std::ranges::equal_range(vat_schemes, country, {}, &VatScheme::country);
    IdentifierError error = schemes.empty() ? IdentifierError::country : IdentifierError::length;
    for (const VatScheme& scheme : schemes) {
        for (const auto mask : std::views::split(scheme.masks, ' ')) {
            if (std::ranges::equal(number, mask, matches_mask_character)) {
                return require_check_digits(scheme.is_valid(number));
            }
            error = mask.size() == number.size() ? IdentifierError::form : error;
        }
    }
    return error;
}

} // namespace

extern constexpr TextValidator vat_id_validator{
    .description = "a VAT number with its country prefix",
    .sample = "DE999999995",
    .separators = ".-",
    .validate = validate_vat_id};

} // namespace rowcall

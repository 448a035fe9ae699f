#include "value/common_formats.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/currency_symbol.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// A currency, or a percent sign. Shift JIS has its yen sign at the backslash.
bool is_number_symbol(std::string_view text) {
    constexpr std::size_t max_size = 8;
    if (text.empty() || text.size() > max_size) {
        return false;
    }
    for (std::string_view rest = text; !rest.empty();) {
        if (utf8proc_category(consume_character(rest).code) == UTF8PROC_CATEGORY_SC) {
            return text.find_first_of("+-().,") == std::string_view::npos;
        }
    }
    return text == "%" || text == "\\" || is_currency_symbol(text);
}

/// Removes the first `word` from the text, and returns whether there was one.
bool remove_word(std::string& text, std::string_view word) {
    const std::size_t at = text.find(word);
    if (at != std::string::npos) {
        text.erase(at, word.size());
    }
    return at != std::string::npos;
}

} // namespace

std::span<const CommonDateFormat> get_common_date_formats() {
    static const auto formats = [] {
        // {0} is the day and {1} the month, in one letter or two.
        constexpr std::string_view dates[] = {
            "yyyy-{1}-{0}", "yyyy/{1}/{0}", "yyyy.{1}.{0}", "{0}/{1}/yyyy", "{1}/{0}/yyyy",
            "{0}.{1}.yyyy", "{1}.{0}.yyyy", "{0}-{1}-yyyy", "{1}-{0}-yyyy", "{0}/{1}/yy",
            "{1}/{0}/yy",   "{0}.{1}.yy",   "{0}-{1}-yy",   "{1}-{0}-yy",   "yy-mm-dd",
            "d-mmm-yy",     "d-mmm-yyyy",   "d mmm yy",     "d mmm yyyy",   "d mmmm yyyy",
            "d/mmm/yyyy",   "mmm d, yyyy",  "mmmm d, yyyy", "mmm d yyyy",   "ddmmmyyyy",
            "yyyymmdd",     "yyyy.{1}.{0}."};
        constexpr std::string_view times[] = {"", " H:MM", " H:MM:SS", " H:MM AM", " H:MM:SS AM"};
        std::vector<CommonDateFormat> all{{DateFormat::iso_datetime(), DateFormat::iso_datetime()}};
        for (const std::string_view time : times) {
            for (const std::string_view date : dates) {
                all.push_back(
                    {DateFormat(fmt::format(fmt::runtime(date), "d", "m").append(time)),
                     DateFormat(fmt::format(fmt::runtime(date), "dd", "mm").append(time))});
            }
        }
        return all;
    }();
    return formats;
}

std::vector<NumberFormat> with_common_separators(const NumberFormat& format) {
    constexpr std::tuple<const char*, const char*, bool> marks[] = {
        {".", "", false},       {",", "", false},  {".", ",", false}, {",", ".", false},
        {".", " ", false},      {",", " ", false}, {".", "'", false}, {",", "'", false},
        {".", "\u2019", false}, {".", ",", true}};
    std::vector<NumberFormat> formats{format};
    for (const auto& [decimal, grouping, indian] : marks) {
        NumberFormat other = format;
        other.decimal = decimal;
        other.grouping = grouping;
        other.indian_groups = indian;
        if (other != format) {
            formats.push_back(std::move(other));
        }
    }
    return formats;
}

void append_digit_shape(ByteBuffer& out, std::string_view text) {
    char* const shape = out.extend(text.size());
    std::ranges::transform(text, shape, [](char c) { return is_digit(c) ? '1' : c; });
    const auto first = std::ranges::find_if(text, is_digit);
    if (first != text.end() && *first == '0') {
        shape[first - text.begin()] = '0';
    }
}

std::optional<Affixes> find_affixes(std::string_view text) {
    const std::size_t first = text.find_first_of("0123456789");
    if (first == std::string_view::npos) {
        return std::nullopt;
    }
    std::string before(text.substr(0, first));
    std::string after(text.substr(text.find_last_of("0123456789") + 1));
    Affixes affixes;
    Negatives& negatives = affixes.negatives;
    negatives.minus = remove_word(before, "-");
    negatives.unicode_minus = remove_word(before, "\u2212");
    negatives.trailing_minus = remove_word(after, "-") || remove_word(after, "+");
    negatives.brackets = remove_word(before, "(") && remove_word(after, ")");
    remove_word(before, "+");
    if (!is_number_symbol(trim(after))) { // IDR and CRC are currencies
        negatives.dr = remove_word(after, "DR") || remove_word(after, "Dr");
        negatives.cr = remove_word(after, "CR") || remove_word(after, "Cr");
    }
    if (!is_number_symbol(trim(before)) && (before.ends_with('.') || before.ends_with(','))) {
        before.pop_back();
    }
    affixes.symbol = trim(before + after);
    return affixes.symbol.empty() || is_number_symbol(affixes.symbol) ? std::optional(affixes)
                                                                      : std::nullopt;
}

std::optional<Decimal> parse_common_number(std::string_view text) {
    static const std::vector<NumberFormat> formats = with_common_separators({});
    const auto affixes = find_affixes(text);
    for (std::size_t index = 0; affixes && index < formats.size(); ++index) {
        NumberFormat format = formats[index];
        format.negative = affixes->negatives;
        if (!affixes->symbol.empty()) {
            format.symbols = {affixes->symbol};
        }
        if (const auto number = parse_number(text, format)) {
            return number;
        }
    }
    return std::nullopt;
}

bool NumberAffixes::add_example(std::string_view text) {
    const auto affixes = find_affixes(text);
    if (!affixes) {
        return false;
    }
    Negatives seen = negatives_;
    for (const auto& [name, flag] : negative_names) {
        seen.*flag |= affixes->negatives.*flag;
    }
    seen.dr |= std::exchange(seen.cr, false);
    const bool is_new_symbol = !affixes->symbol.empty() && symbols_.insert(affixes->symbol).second;
    return std::exchange(negatives_, seen) != seen || is_new_symbol;
}

void NumberAffixes::allow_in(NumberFormat& format) const {
    for (const auto& [name, flag] : negative_names) {
        format.negative.*flag |= negatives_.*flag;
    }
    format.negative.dr = format.negative.dr && !format.negative.cr;
    for (const std::string& symbol : symbols_) {
        if (!std::ranges::contains(format.symbols, symbol)) {
            format.symbols.push_back(symbol);
        }
    }
    std::ranges::stable_sort(format.symbols, std::greater(), &std::string::size);
}

} // namespace rowcall

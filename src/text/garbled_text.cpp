// Mojibake is a run of characters whose bytes in a single-byte encoding are valid UTF-8. Correct
// text can be that too, as in «CAFÉ» or VÝŠE, so each encoding has a plausibility test.
#include "text/garbled_text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// Characters that encode, in a code page, to one UTF-8 sequence.
struct MisreadSequence {
    std::string bytes;
    std::u16string trail_characters; ///< all but the first
    std::size_t text_size = 0;

    std::uint8_t get_lead_byte() const { return static_cast<std::uint8_t>(bytes.front()); }
    /// Whether it decodes to general punctuation, a currency sign or a letterlike symbol.
    bool is_punctuation() const {
        return bytes.starts_with("\xE2\x80") || bytes.starts_with("\xE2\x82") ||
               bytes.starts_with("\xE2\x84");
    }
};

/// A sequence, the one directly after it, and the bytes on either side (0 at the text's ends).
struct SequenceContext {
    const MisreadSequence& sequence;
    const std::optional<MisreadSequence>& following;
    char previous;
    char next;
};

bool is_ascii_lower_case(char c) {
    return c >= 'a' && c <= 'z';
}

bool is_ascii_letter(char c) {
    return is_ascii_lower_case(to_ascii_lower(c));
}

/// Whether all trail characters can follow a letter in correct text.
bool has_natural_trail(const MisreadSequence& sequence) {
    return sequence.trail_characters.starts_with(u'\u00A0') ||
           sequence.trail_characters.find_first_not_of(u"\u00A0\u00AD»«›‹”“’‘…–—®™ŠŽšž") ==
               std::u16string::npos;
}

bool is_western_mojibake(const SequenceContext& context) {
    const auto& [sequence, following, previous, next] = context;
    if (following && (!has_natural_trail(sequence) || !has_natural_trail(*following))) {
        return true;
    }
    const char16_t trail = sequence.trail_characters.front();
    switch (sequence.get_lead_byte()) {
    case 0xC2: return true;
    case 0xC3: // Portuguese words end in Ã
        return !is_ascii_letter(previous) || is_ascii_lower_case(previous) ||
               (trail != u'\u00A0' &&
                (is_ascii_letter(next) || !std::u16string_view(u"»”’…®™").contains(trail)));
    case 0xC4:
    case 0xC5:
    case 0xC6:
    case 0xC8: return is_ascii_lower_case(previous) || !has_natural_trail(sequence);
    case 0xE1: return !has_natural_trail(sequence) || (trail == u'»' && is_ascii_letter(next));
    default: return sequence.bytes.size() > 2 && !has_natural_trail(sequence);
    }
}

/// Punctuation, or a Latin letter beside a lower-case ASCII letter.
bool is_latin_mojibake(const SequenceContext& context) {
    const auto& [sequence, following, previous, next] = context;
    return sequence.is_punctuation() ||
           (sequence.get_lead_byte() >= 0xC3 && sequence.get_lead_byte() <= 0xC5 &&
            (is_ascii_lower_case(previous) ||
             (is_ascii_lower_case(next) && !has_natural_trail(sequence))));
}

/// Punctuation, or two Cyrillic letters at the start of a word.
bool is_cyrillic_mojibake(const SequenceContext& context) {
    const auto is_cyrillic = [](const MisreadSequence& sequence) {
        return (sequence.get_lead_byte() | 1) == 0xD1;
    };
    return context.sequence.is_punctuation() ||
           (is_ascii({&context.previous, 1}) && context.following &&
            is_cyrillic(context.sequence) && is_cyrillic(*context.following));
}

struct CodePage {
    std::string_view name;
    bool (*is_mojibake)(const SequenceContext&);
    std::u16string_view upper_half; ///< the characters of the bytes from 0x80

    std::optional<std::uint8_t> encode(std::int32_t code) const {
        constexpr std::int32_t first_printable = 0xA0; // ISO 8859 has C1 controls below it
        if (code >= 0x80 && code < first_printable) {
            return static_cast<std::uint8_t>(code);
        }
        const std::size_t index = code > 0xFFFF ? std::u16string_view::npos
                                                : upper_half.find(static_cast<char16_t>(code));
        return index == std::u16string_view::npos
                   ? std::nullopt
                   : std::optional(static_cast<std::uint8_t>(0x80 + index));
    }

    std::optional<MisreadSequence> read_sequence(std::string_view text) const {
        MisreadSequence sequence;
        std::string_view rest = text;
        for (std::size_t size = 1; sequence.bytes.size() < size;) {
            const Character character = rest.empty() ? Character{} : consume_character(rest);
            const auto byte = character.valid ? encode(character.code) : std::nullopt;
            if (!byte) {
                return std::nullopt;
            }
            if (sequence.bytes.empty()) {
                size = static_cast<std::size_t>(std::countl_one(*byte));
            } else {
                sequence.trail_characters += static_cast<char16_t>(character.code);
            }
            sequence.bytes += static_cast<char>(*byte);
        }
        sequence.text_size = text.size() - rest.size();
        return is_valid_utf8(sequence.bytes) ? std::optional(std::move(sequence)) : std::nullopt;
    }
};

constexpr CodePage code_pages[] = {
    {"Windows-1252", is_western_mojibake,
     u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ"
     u"\u00A0¡¢£¤¥¦§¨©ª«¬\u00AD®¯°±²³´µ¶·¸¹º»¼½¾¿"
     u"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞß"
     u"àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ"},
    {"Windows-1250", is_latin_mojibake,
     u"€\u0081‚\u0083„…†‡\u0088‰Š‹ŚŤŽŹ\u0090‘’“”•–—\u0098™š›śťžź"
     u"\u00A0ˇ˘Ł¤Ą¦§¨©Ş«¬\u00AD®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
     u"ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
     u"ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"},
    {"Windows-1251", is_cyrillic_mojibake,
     u"ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u0098™љ›њќћџ"
     u"\u00A0ЎўЈ¤Ґ¦§Ё©Є«¬\u00AD®Ї°±Ііґµ¶·ё№є»јЅѕї"
     u"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
     u"абвгдежзийклмнопрстуфхцчшщъыьэюя"},
    {"Mac OS Roman", is_latin_mojibake,
     u"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü"
     u"†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø"
     u"¿¡¬√ƒ≈∆«»…\u00A0ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ"
     u"‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\uF8FFÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ"},
    {"code page 850", is_latin_mojibake,
     u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ"
     u"áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐"
     u"└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀"
     u"ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00AD±‗¾¶§÷¸°¨·¹³²■\u00A0"},
};
static_assert(std::ranges::all_of(code_pages, [](const CodePage& page) {
    return page.upper_half.size() == 0x80;
}));

} // namespace

std::optional<GarbledText> match_garbled_text(std::string_view text, std::size_t offset) {
    constexpr std::string_view replacement_character = "\uFFFD";
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with(replacement_character)) {
        return GarbledText{GarbledText::Kind::replacement_character, replacement_character};
    }
    if (rest.starts_with(byte_order_mark)) {
        return GarbledText{GarbledText::Kind::inner_byte_order_mark, byte_order_mark};
    }
    for (const CodePage& page : code_pages) {
        const auto sequence = page.read_sequence(rest);
        if (!sequence) {
            continue;
        }
        const std::string_view after = rest.substr(sequence->text_size);
        if (page.is_mojibake({*sequence, page.read_sequence(after),
                              offset > 0 ? text[offset - 1] : '\0',
                              after.empty() ? '\0' : after.front()})) {
            return GarbledText{GarbledText::Kind::mojibake, rest.substr(0, sequence->text_size),
                               sequence->bytes, page.name};
        }
    }
    return std::nullopt;
}

std::optional<GarbledText> find_garbled_text(std::string_view text, std::size_t start) {
    if (is_ascii(text.substr(start))) {
        return std::nullopt;
    }
    for (std::size_t offset = start; offset < text.size(); ++offset) {
        if (static_cast<std::uint8_t>(text[offset]) < 0xC3) {
            continue;
        }
        std::array<char, garbled_prefix_size> prefix{};
        text.copy(prefix.data(), prefix.size(), offset);
        if (may_start_garbled_text(prefix.data())) {
            if (auto garbled = match_garbled_text(text, offset)) {
                return garbled;
            }
        }
    }
    return std::nullopt;
}

} // namespace rowcall

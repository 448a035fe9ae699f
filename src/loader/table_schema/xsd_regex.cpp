// The grammar is that of XML Schema Part 2, appendix F.
#include "loader/table_schema/xsd_regex.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "loader/table_schema/character_set.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_regex_depth = 50;
constexpr std::size_t max_source_size = 64 << 10;
constexpr std::size_t max_translation_size = 1 << 20;
/// RE2 limits the product of nested repetition counts.
constexpr std::size_t max_repetition_product = 1000;
constexpr std::size_t max_repetition_count = 100'000;

[[noreturn]] void reject_construct(std::string_view construct) {
    throw std::invalid_argument(std::string(construct));
}

struct Repetition {
    std::size_t min = 1;
    std::optional<std::size_t> max = 1; ///< nullopt for no limit

    bool operator==(const Repetition&) const = default;
};

/// An atom with its quantifier.
struct RegexPiece {
    std::string text; ///< in RE2's syntax; for a group, its opening bracket
    std::vector<std::vector<RegexPiece>> branches; ///< of a group
    Repetition repetition;
};

class XsdRegexParser {
public:
    explicit XsdRegexParser(std::string_view source) : rest_(source) {}

    RegexPiece parse() {
        RegexPiece root = parse_group("(?:");
        if (!rest_.empty()) {
            reject_construct("a ) without a (");
        }
        return root;
    }

private:
    /// A single code point, or a class.
    using Escape = std::variant<std::int32_t, CharacterSet>;

    bool consume(std::string_view text) { return consume_prefix(rest_, text); }

    void enter_nesting() {
        if (++depth_ > max_regex_depth) {
            reject_construct("brackets that are nested this deeply");
        }
    }

    RegexPiece parse_group(std::string opening) {
        enter_nesting();
        RegexPiece group{.text = std::move(opening)};
        do {
            std::vector<RegexPiece>& branch = group.branches.emplace_back();
            while (!rest_.empty() && !rest_.starts_with('|') && !rest_.starts_with(')')) {
                branch.push_back(parse_atom());
                branch.back().repetition = parse_repetition();
                translation_size_ += branch.back().text.size();
                if (translation_size_ > max_translation_size) {
                    reject_construct("this many character classes");
                }
            }
        } while (consume("|"));
        --depth_;
        return group;
    }

    RegexPiece parse_bracketed() {
        std::string opening = "(?:";
        if (consume("?")) {
            const std::string_view flags = rest_.substr(0, rest_.find_first_not_of("ims-"));
            rest_.remove_prefix(flags.size());
            if (!flags.empty() && consume(")")) {
                return {.text = fmt::format("(?{})", flags)};
            }
            if (consume("P<") && rest_.contains('>')) {
                rest_.remove_prefix(rest_.find('>') + 1);
            } else if (consume(":")) {
                opening = fmt::format("(?{}:", flags);
            } else {
                reject_construct(fmt::format(
                    "the group (?{}",
                    escape_for_display(rest_.substr(0, rest_.starts_with('<') ? 2 : 1))));
            }
        }
        RegexPiece group = parse_group(opening);
        if (!consume(")")) {
            reject_construct("a ( without a )");
        }
        return group;
    }

    RegexPiece parse_atom() {
        for (const std::string_view assertion : {"^", "$", "\\b", "\\B", "\\A", "\\z"}) {
            if (consume(assertion)) {
                return {.text = std::string(assertion)};
            }
        }
        if (consume("(")) {
            return parse_bracketed();
        }
        if (consume(".")) {
            return {.text = R"([^\n\r])"};
        }
        if (std::string_view("*+?").contains(rest_.front())) {
            reject_construct(fmt::format("a {} that follows nothing to repeat", rest_.front()));
        }
        return {.text =
                    (consume("[") ? parse_class() : make_set(parse_character())).format_class()};
    }

    static CharacterSet make_set(const Escape& escape) {
        const auto* code = std::get_if<std::int32_t>(&escape);
        return code != nullptr ? CharacterSet{{*code, *code}} : std::get<CharacterSet>(escape);
    }

    /// Consumes a number of at most `max_size` digits.
    std::optional<std::size_t> parse_integer(int base = 10, std::size_t max_size = 9) {
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(
            rest_.data(), rest_.data() + std::min(rest_.size(), max_size), value, base);
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return error == std::errc() ? std::optional<std::size_t>(value) : std::nullopt;
    }

    Repetition parse_repetition() {
        Repetition repetition;
        if (consume("?")) {
            repetition.min = 0;
        } else if (consume("*")) {
            repetition = {0, std::nullopt};
        } else if (consume("+")) {
            repetition.max = std::nullopt;
        } else if (rest_.size() > 1 && rest_[0] == '{' && is_digit(rest_[1]) && consume("{")) {
            repetition.min = parse_integer().value_or(0);
            repetition.max = consume(",") ? parse_integer() : repetition.min;
            const std::size_t count = repetition.max.value_or(repetition.min);
            if (!consume("}") || count < repetition.min) {
                reject_construct("a malformed repetition count");
            }
            if (count > max_repetition_count) {
                reject_construct(fmt::format("a repetition count above {}", max_repetition_count));
            }
        } else {
            return repetition;
        }
        consume("?"); // a lazy quantifier matches the same whole texts
        return repetition;
    }

    /// Parses the rest of `[...]`.
    CharacterSet parse_class() {
        enter_nesting();
        const bool is_negated = consume("^");
        CharacterSet set;
        for (bool is_first = true; is_first || !(rest_.starts_with(']') || rest_.starts_with("-["));
             is_first = false) {
            if (rest_.starts_with("[:")) {
                reject_construct("a POSIX class such as [:alpha:]");
            }
            set.add(parse_class_item());
        }
        set = is_negated ? set.make_complement() : set;
        if (consume("-[")) {
            set.remove(parse_class());
        }
        if (!consume("]")) {
            reject_construct("a [ without a ]");
        }
        --depth_;
        return set;
    }

    CharacterSet parse_class_item() {
        const Escape first = parse_character();
        if (!std::holds_alternative<std::int32_t>(first) || rest_.starts_with("-]") ||
            rest_.starts_with("-[") || rest_.starts_with("--[") || !consume("-")) {
            return make_set(first);
        }
        const Escape last = parse_character();
        if (!std::holds_alternative<std::int32_t>(last) ||
            std::get<std::int32_t>(last) < std::get<std::int32_t>(first)) {
            reject_construct("a malformed range of characters");
        }
        return {{std::get<std::int32_t>(first), std::get<std::int32_t>(last)}};
    }

    Escape parse_character() {
        const bool is_escaped = consume("\\");
        if (rest_.empty()) {
            reject_construct(is_escaped ? "a \\ at the end" : "a [ without a ]");
        }
        const std::int32_t code = consume_character(rest_).code;
        const bool is_alphanumeric = code < 0x80 && std::isalnum(code) != 0;
        return is_escaped && is_alphanumeric ? parse_escape(static_cast<char>(code)) : code;
    }

    Escape parse_escape(char letter) {
        if (const std::size_t index = std::string_view("nrtfv").find(letter); index < 5) {
            return std::int32_t{"\n\r\t\f\v"[index]};
        }
        if (letter == 'x' || letter == 'u') {
            const bool has_braces = consume("{");
            const auto code = parse_integer(16, has_braces ? 6 : (letter == 'x' ? 2 : 4));
            if (!code || *code > 0x10FFFF || (has_braces && !consume("}"))) {
                reject_construct(fmt::format("a malformed escape \\{}", letter));
            }
            return static_cast<std::int32_t>(*code);
        }
        const CharacterSet set = parse_class_escape(letter);
        return letter == to_ascii_lower(letter) ? set : set.make_complement();
    }

    /// Returns the class of the lower-case form of `letter`.
    CharacterSet parse_class_escape(char letter) {
        CharacterSet set;
        switch (to_ascii_lower(letter)) {
        case 's': return {{'\t', '\n'}, {'\r', '\r'}, {' ', ' '}};
        case 'd': return get_property("Nd");
        case 'w':
            for (const std::string_view category : {"L", "M", "N", "S"}) {
                set.add(get_property(category));
            }
            return set;
        case 'c': // XML's NameChar
            set = {{'-', '.'}, {'0', '9'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}};
            [[fallthrough]];
        case 'i': // XML's NameStartChar
            set.add({{':', ':'},
                     {'A', 'Z'},
                     {'_', '_'},
                     {'a', 'z'},
                     {0xC0, 0xD6},
                     {0xD8, 0xF6},
                     {0xF8, 0x2FF},
                     {0x370, 0x37D},
                     {0x37F, 0x1FFF},
                     {0x200C, 0x200D},
                     {0x2070, 0x218F},
                     {0x2C00, 0x2FEF},
                     {0x3001, 0xD7FF},
                     {0xF900, 0xFDCF},
                     {0xFDF0, 0xFFFD},
                     {0x10000, 0xEFFFF}});
            return set;
        case 'p': {
            const bool has_braces = consume("{") && rest_.contains('}');
            const std::string_view name = rest_.substr(0, has_braces ? rest_.find('}') : 1);
            rest_.remove_prefix(name.size() + (has_braces ? 1 : 0));
            return get_property(name);
        }
        default: reject_construct(fmt::format("the escape \\{}", letter));
        }
    }

    static CharacterSet get_property(std::string_view name) {
        const auto set = CharacterSet::find_property(name);
        if (!set) {
            reject_construct(fmt::format("the property \\p{{{}}}", escape_for_display(name)));
        }
        return *set;
    }

    std::string_view rest_;
    std::size_t depth_ = 0;
    std::size_t translation_size_ = 0;
};

/// An expression in RE2's syntax.
struct Re2Expression {
    std::string text;
    std::size_t repetition_product = 1; ///< the largest product of nested counts in it
};

void require_size(const std::string& text) {
    if (text.size() > max_translation_size) {
        reject_construct("repetition counts that are this large");
    }
}

/// Repeats `atom`. A count beyond RE2's limit becomes a concatenation of smaller counts.
Re2Expression repeat_atom(const Re2Expression& atom, const Repetition& repetition) {
    if (repetition == Repetition{}) {
        return atom;
    }
    const std::size_t step = max_repetition_product / atom.repetition_product;
    auto [min, max] = repetition;
    const std::size_t count = std::clamp<std::size_t>(max.value_or(min), 1, step);
    std::string text;
    std::string ending;
    for (; max.value_or(min) > step; max = max.transform([&](auto n) { return n - step; })) {
        // With min below step, x{min,max} is x{step}x{0,max-step} or x{min,step-1}.
        text += fmt::format("{}{}{{{}}}", min < step ? "(?:" : "", atom.text, step);
        ending.insert(0, min < step ? fmt::format("|{}{{{},{}}})", atom.text, min, step - 1) : "");
        min -= std::min(min, step);
        require_size(text);
    }
    text += fmt::format("{}{{{},{}}}", atom.text, min, max ? std::to_string(*max) : "");
    return {text + ending, atom.repetition_product * count};
}

/// `is_at_start` and `is_at_end` say whether no text can precede or follow `piece`.
Re2Expression format_piece(const RegexPiece& piece, bool is_at_start, bool is_at_end) {
    const bool is_single = piece.repetition == Repetition{};
    Re2Expression atom{piece.text};
    if ((piece.text == "^" && !(is_at_start && is_single)) ||
        (piece.text == "$" && !(is_at_end && is_single))) {
        atom.text.insert(0, "\\");
    }
    const bool is_repeated = piece.repetition.max != 1U;
    for (const std::vector<RegexPiece>& branch : piece.branches) {
        bool is_first = is_at_start && !is_repeated;
        for (const RegexPiece& item : branch) {
            const Re2Expression expression =
                format_piece(item, is_first, is_at_end && !is_repeated && &item == &branch.back());
            is_first = is_first && item.branches.empty() && item.text.starts_with("(?"); // flags
            atom.text += expression.text;
            atom.repetition_product =
                std::max(atom.repetition_product, expression.repetition_product);
            require_size(atom.text);
        }
        atom.text += &branch == &piece.branches.back() ? ')' : '|';
    }
    return repeat_atom(atom, piece.repetition);
}

} // namespace

std::string translate_xsd_regex(std::string_view source) {
    if (source.size() > max_source_size) {
        reject_construct(fmt::format("more than {} bytes", max_source_size));
    }
    return format_piece(XsdRegexParser(source).parse(), true, true).text;
}

} // namespace rowcall

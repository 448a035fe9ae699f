#include "value/cell_format_lexer.hpp"

#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/number.hpp"

namespace rowcall {
namespace {

class FormatLexer {
public:
    explicit FormatLexer(std::string_view code) : rest_(code) {}

    std::vector<FormatSection> read_sections() && {
        while (!rest_.empty()) {
            if (consume_prefix(rest_, ";")) {
                sections_.emplace_back();
            } else if (!read_escape() && !read_keyword() && !read_placeholder()) {
                add_token(Kind::literal, consume_one_character());
            }
        }
        return std::move(sections_);
    }

private:
    using Kind = FormatToken::Kind;

    void add_token(Kind kind, std::string_view text) {
        sections_.back().tokens.push_back({kind, std::string(text)});
    }

    std::string_view consume_bytes(std::size_t size) {
        const std::string_view consumed = rest_.substr(0, size);
        rest_.remove_prefix(consumed.size());
        return consumed;
    }

    std::string_view consume_one_character() {
        std::string_view after = rest_;
        if (!after.empty()) {
            consume_character(after);
        }
        return consume_bytes(rest_.size() - after.size());
    }

    std::string_view consume_through(char terminator) {
        const std::string_view content = consume_bytes(rest_.find(terminator));
        consume_bytes(1);
        return content;
    }

    bool read_escape() {
        if (consume_prefix(rest_, "\"")) {
            add_token(Kind::literal, consume_through('"'));
        } else if (consume_prefix(rest_, "\\")) {
            add_token(Kind::literal, consume_one_character());
        } else if (consume_prefix(rest_, "_")) { // a space as wide as the next character
            consume_one_character();
            add_token(Kind::literal, " ");
        } else if (consume_prefix(rest_, "*")) { // repeats the next character to fill the column
            consume_one_character();
        } else if (consume_prefix(rest_, "[")) {
            read_bracket(consume_through(']'));
        } else {
            return false;
        }
        return true;
    }

    /// A colour, a locale and a numeral system do not change the value, and are dropped.
    void read_bracket(std::string_view content) {
        const auto is_run_of = [&](char letter) {
            return !content.empty() && std::ranges::all_of(content, [&](char c) {
                return to_ascii_lower(c) == letter;
            });
        };
        if (consume_prefix(content, "$")) {
            const std::string_view symbol = content.substr(0, content.find('-'));
            add_token(Kind::literal, symbol);
            if (!trim(symbol).empty()) {
                sections_.back().currency = trim(symbol);
            }
        } else if (std::ranges::any_of(std::string_view("hms"), is_run_of)) {
            add_token(Kind::elapsed, content);
        } else {
            const std::string_view comparison = content.substr(0, content.find_first_not_of("<=>"));
            const auto limit = parse_plain_number(trim(content.substr(comparison.size())));
            if (!comparison.empty() && limit) {
                sections_.back().condition = {*limit, comparison.contains('<'),
                                              comparison.contains('='), comparison.contains('>')};
            }
        }
    }

    bool read_keyword() {
        static constexpr std::pair<std::string_view, Kind> keywords[] = {
            {"general", Kind::general}, {"am/pm", Kind::meridiem}, {"a/p", Kind::meridiem},
            {"e+", Kind::exponent},     {"e-", Kind::exponent},    {"aaaa", Kind::weekday},
            {"aaa", Kind::weekday}};
        for (const auto& [keyword, kind] : keywords) {
            if (equal_ignoring_ascii_case(rest_.substr(0, keyword.size()), keyword) &&
                (kind != Kind::exponent || sections_.back().has(Kind::digit))) {
                add_token(kind, consume_bytes(keyword.size()));
                return true;
            }
        }
        return false;
    }

    bool read_placeholder() {
        static constexpr std::pair<char, Kind> placeholders[] = {
            {'0', Kind::digit},  {'#', Kind::digit},   {'?', Kind::digit}, {'.', Kind::point},
            {',', Kind::comma},  {'%', Kind::percent}, {'/', Kind::slash}, {'@', Kind::text},
            {'y', Kind::year},   {'m', Kind::month},   {'d', Kind::day},   {'h', Kind::hour},
            {'s', Kind::second}, {'e', Kind::era},     {'g', Kind::era},   {'b', Kind::era}};
        const char letter = to_ascii_lower(rest_.front());
        const auto* found = std::ranges::find(placeholders, letter, &std::pair<char, Kind>::first);
        if (found == std::end(placeholders)) {
            return false;
        }
        std::size_t size = 1;
        while (letter >= 'a' && size < rest_.size() && to_ascii_lower(rest_[size]) == letter) {
            ++size;
        }
        add_token(found->second, consume_bytes(size));
        return true;
    }

    std::string_view rest_;
    std::vector<FormatSection> sections_{1};
};

} // namespace

std::vector<FormatSection> tokenize_format(std::string_view code) {
    return FormatLexer(code).read_sections();
}

} // namespace rowcall

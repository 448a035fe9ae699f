#include "export/pattern_example.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "text/pattern.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// A recursive-descent reader of a pattern that RE2 has accepted.
class PatternExampleBuilder {
public:
    PatternExampleBuilder(std::string_view pattern, std::size_t repeat_count)
        : rest_(pattern), repeat_count_(repeat_count) {}

    std::string read_alternatives(int depth) {
        const std::string first = read_sequence(depth);
        while (consume_prefix(rest_, "|")) {
            read_sequence(depth);
        }
        return first;
    }

private:
    static constexpr std::size_t max_example_size = 1000;
    static constexpr int max_depth = 50;

    std::string read_sequence(int depth) {
        std::string text;
        while (!rest_.empty() && !rest_.starts_with('|') && !rest_.starts_with(')')) {
            const std::string atom = read_atom(depth);
            for (auto count = read_quantifier(); count > 0 && text.size() < max_example_size;
                 --count) {
                text += atom;
            }
        }
        return text;
    }

    std::string read_atom(int depth) {
        if (depth < max_depth && consume_prefix(rest_, "(")) {
            if (rest_.starts_with('?')) { // a group's name, or flags
                rest_.remove_prefix(std::min(rest_.find_first_of(":>)"), rest_.size()));
                rest_.remove_prefix(rest_.starts_with(')') || rest_.empty() ? 0 : 1);
            }
            const std::string text = read_alternatives(depth + 1);
            consume_prefix(rest_, ")");
            return text;
        }
        const std::string_view start = rest_;
        skip_character_class();
        const std::string_view atom = start.substr(0, start.size() - rest_.size());
        return std::string_view("[\\.^$").contains(atom.front()) ? find_member(atom)
                                                                 : std::string(atom);
    }

    /// Moves past a bracket expression, an escape or a single character.
    void skip_character_class() {
        static const Pattern character_class(
            R"((?s)^(\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\?.))");
        rest_.remove_prefix(
            std::max<std::size_t>(character_class.capture(rest_).value_or("").size(), 1));
    }

    /// A character that `character_class` matches; empty for an anchor.
    static std::string find_member(std::string_view character_class) {
        const Pattern pattern{std::string(character_class)};
        const std::string candidates = "X0x123456789" + std::string(character_class) + " ";
        for (std::string_view rest = candidates; !rest.empty();) {
            const std::string_view start = rest;
            consume_character(rest);
            if (const auto member = start.substr(0, start.size() - rest.size());
                pattern.matches_whole(member)) {
                return std::string(member);
            }
        }
        return {};
    }

    std::size_t read_quantifier() {
        std::size_t min_count = 0;
        std::size_t max_count = max_example_size;
        const auto read_count = [&](std::size_t& count) {
            const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), count).ptr;
            rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        };
        if (consume_prefix(rest_, "{")) {
            read_count(min_count);
            if (consume_prefix(rest_, ",")) {
                read_count(max_count);
            } else {
                max_count = min_count;
            }
            consume_prefix(rest_, "}");
        } else if (consume_prefix(rest_, "+")) {
            min_count = 1;
        } else if (consume_prefix(rest_, "?")) {
            max_count = 0;
        } else if (!consume_prefix(rest_, "*")) {
            return 1;
        }
        consume_prefix(rest_, "?"); // non-greedy
        return std::max(min_count, std::min(repeat_count_, max_count));
    }

    std::string_view rest_;
    std::size_t repeat_count_;
};

} // namespace

std::string make_pattern_example(std::string_view pattern, std::size_t repeat_count) {
    try {
        return PatternExampleBuilder(pattern, repeat_count).read_alternatives(0);
    } catch (const std::invalid_argument&) {
        return {}; // syntax such as \Q...\E, whose parts are no patterns
    }
}

} // namespace rowcall

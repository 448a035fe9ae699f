#include "config/toml.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "config/source_text.hpp"
#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

constexpr int max_depth = 8;

/// toml++ limits nested brackets but not dotted keys, and overflows the stack on a long chain.
void reject_long_keys(std::string_view text, const std::string& name) {
    constexpr int max_dots = 32;
    // A key is on one line. Compiling the pattern would take longer than the rest of a small check.
    const auto has_many_dots = [](const auto& line) {
        return std::ranges::count(line, '.') >= max_dots;
    };
    if (std::ranges::none_of(std::views::split(text, '\n'), has_many_dots)) {
        return;
    }
    static const Pattern chain(fmt::format(
        R"((?m)(?:^|[\[{{,])(?:[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\.){{{}}})",
        max_dots));
    if (chain.occurs_in(text)) {
        throw Error(fmt::format("{}: a key is nested too deeply for a schema", name));
    }
}

class Converter {
public:
    Converter(std::string_view text, const std::string& name) : text_(text), name_(name) {
        line_starts_.push_back(0);
        for (std::size_t at = text.find('\n'); at != std::string_view::npos;
             at = text.find('\n', at + 1)) {
            line_starts_.push_back(at + 1);
        }
    }

    ConfigNode convert(const toml::node& node, std::string_view key, int depth) {
        ConfigNode config{
            .key = std::string(key),
            .location = fmt::format("{}, line {}", name_, std::max(node.source().begin.line, 1U))};
        if (depth > max_depth) {
            config.fail("this is nested too deeply for a schema");
        }
        if (const auto* table = node.as_table()) {
            for (const auto& [name, item] : *table) {
                config.items.push_back(convert(item, name.str(), depth + 1));
            }
        } else if (const auto* list = node.as_array()) {
            config.kind = ConfigNode::Kind::list;
            for (const toml::node& item : *list) {
                config.items.push_back(convert(item, key, depth + 1));
            }
        } else {
            read_scalar(node, config);
        }
        return config;
    }

private:
    void read_scalar(const toml::node& node, ConfigNode& config) {
        using enum ConfigNode::Kind;
        if (const auto* string = node.as_string()) {
            config.kind = text;
            config.value = string->get();
        } else if (const auto* boolean = node.as_boolean()) {
            config.kind = flag;
            config.value = boolean->get() ? "true" : "false";
        } else if (const auto* integer = node.as_integer()) {
            config.kind = number;
            config.value = std::to_string(integer->get());
        } else { // a float is taken as written, because a double would round it
            config.kind = node.is_floating_point() ? number : date;
            const std::string_view rest = get_text_from(node.source().begin);
            config.value = trim(rest.substr(0, rest.find_first_of(",]}#\r\n")));
            std::erase(config.value, '_');
        }
    }

    /// toml++ counts columns in characters.
    std::string_view get_text_from(toml::source_position position) {
        if (position.line != cursor_.line || position.column < cursor_.column) {
            cursor_ = {position.line, 1};
            from_cursor_ = text_.substr(line_starts_[position.line - 1]);
        }
        for (; cursor_.column < position.column && !from_cursor_.empty(); ++cursor_.column) {
            consume_character(from_cursor_);
        }
        return from_cursor_;
    }

    std::string_view text_;
    const std::string& name_;
    std::vector<std::size_t> line_starts_;
    toml::source_position cursor_{};
    std::string_view from_cursor_;
};

} // namespace

ConfigNode parse_toml(std::string_view bytes, const std::string& name) {
    const std::string text = decode_source_text(bytes, name);
    reject_long_keys(text, name);
    try {
        return Converter(text, name).convert(toml::parse(text), "schema", 0);
    } catch (const toml::parse_error& error) {
        throw Error(fmt::format("{}, line {}: this is not valid TOML. {}", name,
                                error.source().begin.line, error.description()));
    }
}

} // namespace rowcall

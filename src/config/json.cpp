#include "config/json.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include "config/source_text.hpp"
#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

namespace json = simdjson::ondemand;

constexpr int max_json_depth = 32;

void add_json_item(ConfigNode& parent, json::value value, std::string_view key,
                   const std::string& location, int depth);

void read_json_value(ConfigNode& node, json::value value, int depth) {
    switch (static_cast<json::json_type>(value.type())) {
    case json::json_type::object:
        for (json::field field : value.get_object()) {
            const std::string key(static_cast<std::string_view>(field.unescaped_key()));
            if (node.items.size() < 64 && node.find(key) != nullptr) {
                node.fail(fmt::format("the key {} occurs twice", quote_text(key)));
            }
            add_json_item(node, field.value(), key,
                          node.location + (depth == 0 ? ", " : ".") + key.substr(0, 64), depth + 1);
        }
        break;
    case json::json_type::array:
        node.kind = ConfigNode::Kind::list;
        for (json::value item : value.get_array()) {
            add_json_item(node, item, node.key.substr(0, 64),
                          fmt::format("{}[{}]", node.location, node.items.size()), depth + 1);
        }
        break;
    case json::json_type::string:
        node.kind = ConfigNode::Kind::text;
        node.value = static_cast<std::string_view>(value.get_string());
        break;
    case json::json_type::boolean:
        node.kind = ConfigNode::Kind::flag;
        node.value = static_cast<bool>(value.get_bool()) ? "true" : "false";
        break;
    default:
        node.kind = ConfigNode::Kind::number;
        node.value = value.raw_json_token();
        node.value.erase(node.value.find_last_not_of(" \t\r\n") + 1);
        // simdjson would reject an integer beyond 64 bits, so the token's syntax is verified here.
        static const Pattern token(R"(null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)");
        if (!token.matches_whole(node.value)) {
            throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
        }
    }
}

void add_json_item(ConfigNode& parent, json::value value, std::string_view key,
                   const std::string& location, int depth) {
    if (depth >= max_json_depth) {
        throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    }
    ConfigNode item{.key = std::string(key), .location = location};
    read_json_value(item, value, depth);
    if (item.kind != ConfigNode::Kind::number || item.value != "null") {
        parent.items.push_back(std::move(item));
    }
}

} // namespace

ConfigNode parse_json(std::string_view bytes, const std::string& name) {
    const std::string text = decode_source_text(bytes, name);
    const simdjson::padded_string padded(text);
    try {
        json::parser parser;
        json::document document = parser.iterate(padded);
        if (static_cast<json::json_type>(document.type()) != json::json_type::object) {
            throw Error(name + ": a Table Schema is a JSON object with a list of fields");
        }
        ConfigNode root{.key = "schema", .location = name};
        read_json_value(root, document.get_value(), 0);
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
            throw Error(name + ": this is not valid JSON. Text follows the closing brace.");
        }
        return root;
    } catch (const simdjson::simdjson_error& error) {
        throw Error(fmt::format("{}: this is not valid JSON. {}", name, error.what()));
    }
}

} // namespace rowcall

#include "schema_input.hpp"

#include <string>

#include "host.hpp"
#include "rowcall/error.hpp"

namespace rowcall::web {

ReadOptions parse_read_options(const JsValue& options) {
    const auto get_option = [&](const char* key) {
        std::string value = get_string(options, key);
        return value.empty() ? std::nullopt : std::optional(std::move(value));
    };
    const auto parse_row = [](const std::string& text) -> std::uint64_t {
        return std::stoull(text);
    };
    return {.delimiter = get_option("delimiter").transform(parse_delimiter),
            .encoding = get_option("encoding").transform(validate_encoding),
            .sheet = get_option("sheet"),
            .header_row = get_option("headerRow").transform(parse_row)};
}

InputResolver make_resolver(const JsValue& schema, const JsValue& host) {
    return [references = schema["references"], host](const std::string& path) {
        const auto file = references.call<JsValue>("get", path);
        if (file.isUndefined()) {
            throw Error("the file " + quote_text(path) + " has not been chosen");
        }
        return open_browser_file(host, file, path);
    };
}

SchemaPtr load_schema_input(const JsValue& schema, const InputResolver& resolver) {
    return load_schema(*make_memory_input(get_string(schema, "name"), get_string(schema, "text")),
                       parse_read_options(schema["readOptions"]), resolver);
}

} // namespace rowcall::web

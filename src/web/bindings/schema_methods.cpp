#include <algorithm>
#include <string>
#include <vector>

#include "host.hpp"
#include "methods.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/error.hpp"
#include "rowcall/inspect.hpp"
#include "rowcall/workbook.hpp"
#include "schema_input.hpp"

namespace rowcall::web {

JsValue list_builtins(const JsValue& /*input*/, const JsValue& /*host*/) {
    return make_array(get_builtin_schemas(), [](const BuiltinSchema& builtin) {
        return make_object({{"name", builtin.name},
                            {"description", builtin.title},
                            {"text", builtin.text},
                            {"isWritable", is_writable(*load_builtin_schema(builtin))}});
    });
}

JsValue describe_schema(const JsValue& input, const JsValue& host) {
    const InputResolver resolver = make_resolver(input, host);
    std::vector<std::string> schema_paths;
    const auto record_and_open = [&](const std::string& path) {
        if (find_builtin_schema(path) == nullptr && !std::ranges::contains(schema_paths, path)) {
            schema_paths.push_back(path);
        }
        return resolver(path);
    };

    SchemaPtr schema;
    try {
        schema = load_schema_input(input, record_and_open);
    } catch (const Error&) {
        // A name without an extension is a misspelt built-in schema, which the message corrects.
        const bool lacks_file = !schema_paths.empty() && schema_paths.back().contains('.') &&
                                !input["references"].call<bool>("has", schema_paths.back());
        if (!lacks_file) {
            throw;
        }
    }

    std::vector<std::string> paths = schema_paths;
    for (const std::string& path : schema ? get_referenced_paths(*schema) : schema_paths) {
        if (path != get_string(input, "name") && !std::ranges::contains(paths, path)) {
            paths.push_back(path);
        }
    }
    const auto convert_reference = [&](const std::string& path) {
        const bool is_schema = std::ranges::contains(schema_paths, path);
        return make_object({{"path", path}, {"role", is_schema ? "schema" : "lookup"}});
    };
    const auto convert_column = [](const DestinationColumn& column) {
        return make_object(
            {{"name", column.name}, {"type", column.type}, {"isRequired", column.is_required}});
    };
    const auto columns =
        schema ? get_destination_columns(*schema) : std::vector<DestinationColumn>();
    return make_object({{"columns", make_array(columns, convert_column)},
                        {"references", make_array(paths, convert_reference)},
                        {"needsBaseline", schema && needs_baseline(*schema)},
                        {"hasOutput", schema && has_output(*schema)}});
}

JsValue write_template_file(const JsValue& input, const JsValue& host) {
    const InputResolver resolver = make_resolver(input, host);
    BlobOutput output(host, "content");
    write_template(*load_schema_input(input, resolver), "the template", output, resolver);
    return JsValue::null();
}

JsValue preview_text(const JsValue& input, const JsValue& host) {
    constexpr std::size_t line_count = 8;
    const std::string encoding = validate_encoding(get_string(input, "encoding"));
    return ToJs(preview_encoding(open_browser_files(host, input["files"]), encoding, line_count))
        .get_value();
}

} // namespace rowcall::web

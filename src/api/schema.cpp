#include "rowcall/schema.hpp"

#include <algorithm>

#include "loader/output_mapping.hpp"
#include "loader/schema_loader.hpp"
#include "rowcall/builtin.hpp"
#include "schema/write_obstacle.hpp"

namespace rowcall {

namespace {

SchemaPtr load_source(const SchemaSource& source, const ReadOptions& overrides,
                      const InputResolver& resolver) {
    auto schema = std::make_shared<Schema>(compile_schema(source, resolver));
    apply_overrides(overrides, schema->file);
    return schema;
}

} // namespace

SchemaPtr load_schema(const InputSource& input, const ReadOptions& overrides,
                      const InputResolver& resolver) {
    return load_source(read_schema_source(input), overrides, resolver);
}

SchemaPtr load_named_schema(const std::string& name, const ReadOptions& overrides,
                            const InputResolver& resolver) {
    return load_source(find_schema_source(name, "", resolver), overrides, resolver);
}

SchemaPtr load_builtin_schema(const BuiltinSchema& builtin, const ReadOptions& overrides) {
    return load_source({std::string(builtin.name), std::string(builtin.text), true}, overrides,
                       open_file);
}

std::vector<std::string> get_referenced_paths(const Schema& schema) {
    std::vector<std::string> paths;
    for (const SchemaSource& source : schema.sources) {
        if (!source.is_builtin) {
            paths.push_back(source.path);
        }
    }
    for (const Column& column : schema.columns) {
        if (column.lookup) {
            paths.push_back(column.lookup->file);
        }
    }
    if (schema.output) {
        paths.append_range(get_referenced_paths(schema.output->destination));
    }
    return paths;
}

std::vector<DestinationColumn> get_destination_columns(const Schema& schema) {
    std::vector<DestinationColumn> columns;
    columns.reserve(schema.columns.size());
    for (const Column& column : schema.columns) {
        columns.push_back(
            {column.name, std::string(get_type_name(column.format)), !column.may_be_blank()});
    }
    for (const Column& column : schema.columns) {
        if (column.sign) { // its marker can be derived
            columns[column.sign->column].is_required = false;
        }
    }
    return columns;
}

bool is_writable(const Schema& schema) {
    return !find_write_obstacle(schema);
}

bool needs_baseline(const Schema& schema) {
    return std::ranges::any_of(schema.rules,
                               [](const RuleSpec& rule) { return rule.baseline.has_value(); });
}

} // namespace rowcall

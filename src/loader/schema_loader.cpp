#include "loader/schema_loader.hpp"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <map>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>

#include "loader/column_loader.hpp"
#include "loader/currency_loader.hpp"
#include "loader/exact_layout_loader.hpp"
#include "loader/output_mapping.hpp"
#include "rules/registry.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

void read_file_options(const ConfigNode& table, Schema& schema) {
    table.reject_unknown_keys(
        {"delimiter",     "encoding",      "quote",         "sheet",
         "header",        "extra_columns", "short_rows",    "trailing_delimiter",
         "final_newline", "min_rows",      "allow_gaps",    "skip",
         "footer",        "impact",        "total_rows",    "header_row",
         "ignore_sheets", "title",         "match_columns", "line_ending",
         "blank_lines",   "max_rows",      "max_bytes",     "file_name"},
        "[file]");
    FileOptions& file = schema.file;

    if (const ConfigNode* encoding = table.find("encoding")) {
        file.encoding = read_encoding(*encoding);
    }
    if (const ConfigNode* quote = table.find("quote")) {
        file.quoting = quote->as_choice({"\"", "none"}) == 0;
    }
    if (const ConfigNode* sheet = table.find("sheet")) {
        file.sheet = sheet->text();
    }
    if (const ConfigNode* extra = table.find("extra_columns")) {
        file.extra_columns =
            static_cast<ExtraColumns>(extra->as_choice({"warn", "reject", "ignore"}));
    }
    file.header = table.get_bool_or("header", true);
    if (const ConfigNode* row = table.find("header_row")) {
        file.header_row = static_cast<std::uint64_t>(row->as_integer(1, INT_MAX));
        if (!file.header) {
            row->fail("header_row cannot be combined with header = false");
        }
    }
    read_exact_layout(table, file);
    if (const ConfigNode* sheets = table.find("ignore_sheets")) {
        file.ignore_sheets = sheets->as_list() | std::views::transform(&ConfigNode::text) |
                             std::ranges::to<std::vector>();
    }
    file.has_total_rows = table.get_bool_or("total_rows", true);
    file.short_rows = table.get_bool_or("short_rows", false);
    file.trailing_delimiter = table.get_bool_or("trailing_delimiter", false);
    file.allows_gaps = table.get_bool_or("allow_gaps", false);
    if (const ConfigNode* newline = table.find("final_newline")) {
        file.final_newline = newline->as_bool();
    }
    if (const ConfigNode* rows = table.find("min_rows")) {
        file.min_rows = static_cast<std::uint64_t>(rows->as_integer(0, INT_MAX));
    }
    if (const ConfigNode* skip = table.find("skip")) {
        std::ranges::transform(skip->as_list(), std::back_inserter(file.skip),
                               &ConfigNode::pattern);
    }
    if (const ConfigNode* footer = table.find("footer")) {
        file.footer = footer->pattern();
    }
    if (const ConfigNode* impact = table.find("impact")) {
        file.impact.clear();
        for (const ConfigNode& name : impact->as_list()) {
            file.impact.push_back(schema.get_column_index(name));
            if (!is_number(schema.columns[file.impact.back()].type())) {
                name.fail(fmt::format("impact needs columns of numbers, and {} is not one",
                                      quote_text(name.value)));
            }
        }
    }
}

/// No header may fit two columns, unless `occurrence` tells them apart.
void require_distinct_names(const Schema& schema, std::span<const ConfigNode> tables) {
    std::multimap<std::string, const Column*> owners;
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const Column& column = schema.columns[index];
        std::vector<std::string> names = column.aliases;
        names.push_back(column.name);
        for (const std::string& name : names) {
            const auto [first, last] = owners.equal_range(fold_name(name));
            for (auto owner = first; owner != last; ++owner) {
                const Column& other = *owner->second;
                const bool are_distinguished =
                    column.occurrence && other.occurrence && column.occurrence != other.occurrence;
                if (&other != &column && !(column.is_name_exact && other.is_name_exact) &&
                    (!are_distinguished || fold_name(other.name) == fold_name(column.name))) {
                    tables[index].fail(fmt::format(
                        "the name {} is taken by an earlier column. If the file has that header "
                        "twice, give each "
                        "column a name of its own, the header under aliases, and an occurrence",
                        quote_text(name)));
                }
            }
            owners.emplace(fold_name(name), &column);
        }
    }
}

/// Reads the keys that name another column, once all are known.
void link_column(const ConfigNode& table, ColumnIndex index, Schema& schema) {
    Column& column = schema.columns[index];
    if (const ConfigNode* after = table.find("after")) {
        column.after = schema.get_column_index(*after);
        if (column.after == index) {
            after->fail("a column cannot come after itself");
        }
    }
    if (const ConfigNode* sign = table.find("sign")) {
        sign->reject_unknown_keys({"column", "negative", "allow_signed"}, "sign");
        const ColumnIndex marker = schema.get_column_index(sign->get_required("column"));
        if (schema.columns[marker].values.empty() || marker == index) {
            sign->fail(fmt::format(
                "the sign's column {} must be another column that declares its values, so that "
                "an unknown marker is not taken for a plus",
                quote_text(schema.columns[marker].name)));
        }
        if (schema.columns[marker].severity == Severity::warning) {
            sign->fail(
                fmt::format("the sign's column {} cannot have severity = \"warning\", since an "
                            "unknown marker would be taken for a plus",
                            quote_text(schema.columns[marker].name)));
        }
        column.sign =
            Sign{marker, make_marker_keys(schema.columns[marker], sign->get_required("negative")),
                 sign->get_bool_or("allow_signed", false)};
    }
    if (table.get_bool_or("unique", false)) {
        const std::string& location = table.get_required("unique").location;
        schema.rules.push_back(parse_rule(
            schema, {.key = "rule",
                     .items = {{ConfigNode::Kind::text, "kind", "unique", {}, location},
                               {ConfigNode::Kind::text, "columns", column.name, {}, location}},
                     .location = location}));
    }
}

} // namespace

Schema build_schema(const ConfigNode& root, const std::string& path) {
    root.reject_unknown_keys({"extends", "file", "defaults", "column", "rule", "output"},
                             "a schema");
    const ConfigNode* columns = root.find("column");
    if (columns == nullptr) {
        root.fail("a schema needs at least one [[column]]");
    }
    const std::span<const ConfigNode> tables = columns->as_nonempty_list();
    if (tables.size() > max_columns) {
        columns->fail(fmt::format("a schema takes at most {} columns", max_columns));
    }
    const ConfigNode none;
    const ConfigNode* defaults = root.find("defaults");
    const ColumnLoader reader(defaults != nullptr ? *defaults : none,
                              std::filesystem::path(path).parent_path().string());

    Schema schema{.path = path};
    for (const ConfigNode& table : tables) {
        schema.columns.push_back(reader.read(table));
    }
    require_distinct_names(schema, tables);
    for (ColumnIndex index = 0; index < tables.size(); ++index) {
        link_currency(tables[index], index, schema);
        link_column(tables[index], index, schema);
    }
    schema.file.impact = schema.find_columns(Type::money);
    if (const ConfigNode* file = root.find("file")) {
        read_file_options(*file, schema);
    }
    if (const ConfigNode* rules = root.find("rule")) {
        for (const ConfigNode& rule : rules->as_list()) {
            schema.rules.push_back(parse_rule(schema, rule));
        }
    }
    std::erase_if(schema.file.impact,
                  [&](ColumnIndex index) { return schema.is_balance_column(index); });
    limit_impact_to_one_currency(schema);
    return schema;
}

Schema compile_schema(const SchemaSource& source, const InputResolver& resolver) {
    SchemaDocument document = parse_schema_document(source, resolver);
    Schema schema = build_schema(document.root, source.path);
    schema.sources = std::move(document.sources);
    if (const ConfigNode* output = document.root.find("output")) {
        schema.output =
            std::make_shared<OutputMapping>(load_output_mapping(*output, schema, resolver));
        schema.sources.append_range(schema.output->destination.sources);
    }
    return schema;
}

Schema parse_schema(std::string_view text, const std::string& path, const InputResolver& resolver) {
    return compile_schema({path, std::string(text)}, resolver);
}

Schema read_schema(const InputSource& input, const InputResolver& resolver) {
    return compile_schema(read_schema_source(input), resolver);
}

} // namespace rowcall

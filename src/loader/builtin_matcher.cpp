// Finds the built-in schemas whose header a file has.
#include <algorithm>
#include <map>

#include "input/open_table.hpp"
#include "loader/schema_loader.hpp"
#include "rowcall/builtin.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

bool has_header_of(const Schema& schema, const std::vector<std::string>& names) {
    const auto is_named = [](const Column& column, const std::string& name) {
        const std::string folded_name = fold_name(name);
        return fold_name(column.name) == folded_name ||
               std::ranges::contains(column.aliases, folded_name, fold_name);
    };
    const bool is_positional = schema.file.exact.match_columns == ColumnMatch::position;
    std::size_t match_count = 0;
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const Column& column = schema.columns[index];
        const auto is_own_name = [&](const std::string& name) { return is_named(column, name); };
        // Where the wording is free, only the columns that must have a value identify the format.
        const bool is_found = is_positional ? index < names.size() && is_own_name(names[index])
                                            : std::ranges::any_of(names, is_own_name);
        if (!is_found && !(is_positional ? column.may_be_blank() : column.optional)) {
            return false;
        }
        match_count += is_found ? 1 : 0;
    }
    return is_positional || schema.file.extra_columns == ExtraColumns::ignore ||
           match_count == names.size();
}

bool matches_preview(const Schema& schema, const Preview& preview) {
    const std::string& delimiters = schema.file.exact.delimiters;
    if (!preview.layout.delimiter ||
        (!delimiters.empty() && !delimiters.contains(*preview.layout.delimiter))) {
        return false;
    }
    const auto header =
        std::ranges::find(preview.rows, schema.file.header_row.value_or(1), &Preview::Line::number);
    return header != preview.rows.end() && has_header_of(schema, header->texts);
}

/// Returns nothing if `input` holds no table.
std::vector<Preview> read_previews(const InputPtr& input, const FileOptions& options) {
    try {
        return preview_table(input, options);
    } catch (const FatalInputError&) {
        return {};
    }
}

} // namespace

std::vector<std::string> find_matching_builtin_schemas(const InputPtr& input,
                                                       const ReadOptions& options) {
    std::map<std::string, std::vector<Preview>> previews_by_encoding;
    std::vector<std::string> names;
    for (const BuiltinSchema& builtin : get_builtin_schemas()) {
        const Schema schema = parse_schema(builtin.text, std::string(builtin.name), open_no_file);
        FileOptions file{.encoding = schema.file.encoding};
        apply_overrides(options, file);
        const auto [previews, is_new] = previews_by_encoding.try_emplace(file.encoding);
        if (is_new) {
            previews->second = read_previews(input, file);
        }
        if (schema.file.header &&
            std::ranges::any_of(previews->second, [&](const Preview& preview) {
                return matches_preview(schema, preview);
            })) {
            names.emplace_back(builtin.name);
        }
    }
    return names;
}

} // namespace rowcall

#include "loader/schema_document.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "config/toml.hpp"
#include "loader/table_schema/table_schema.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_schema_size = 16 << 20;
constexpr std::size_t max_extends_depth = 16;

ConfigNode* find_mutable(ConfigNode& table, std::string_view key) {
    return const_cast<ConfigNode*>(table.find(key));
}

/// Turns a single value into a list of that value, and returns the items.
std::vector<ConfigNode>& convert_to_list(ConfigNode& node) {
    if (node.kind != ConfigNode::Kind::list) {
        node = {ConfigNode::Kind::list, node.key, {}, {node}, node.location};
    }
    return node.items;
}

/// Prefixes the relative paths in the schema `root` with `directory`.
void rebase_paths(ConfigNode& root, const fs::path& directory) {
    const auto rebase = [&](ConfigNode* table, std::string_view key) {
        ConfigNode* path = table != nullptr ? find_mutable(*table, key) : nullptr;
        if (path != nullptr && (key != "schema" || find_builtin_schema(path->text()) == nullptr)) {
            path->value = (directory / path->text()).generic_string();
        }
    };
    if (ConfigNode* columns = find_mutable(root, "column")) {
        for (ConfigNode& column : convert_to_list(*columns)) {
            rebase(find_mutable(column, "lookup"), "file");
        }
    }
    rebase(find_mutable(root, "output"), "schema");
}

/// Replaces or adds each key of `derived` in `base`.
void override_keys(ConfigNode& base, const ConfigNode& derived) {
    if (base.kind != ConfigNode::Kind::table || derived.kind != ConfigNode::Kind::table) {
        base = derived.kind == ConfigNode::Kind::table ? base : derived; // the loader rejects it
        return;
    }
    base.location = derived.location;
    for (const ConfigNode& item : derived.items) {
        if (ConfigNode* existing = find_mutable(base, item.key)) {
            *existing = item;
        } else {
            base.items.push_back(item);
        }
    }
}

void merge_columns(std::vector<ConfigNode>& base, std::span<const ConfigNode> derived) {
    std::multimap<std::string, std::size_t> indexes_by_name;
    for (std::size_t index = 0; index < base.size(); ++index) {
        indexes_by_name.emplace(fold_name(base[index].get_required("name").text()), index);
    }
    for (ConfigNode column : derived) {
        const std::string name = column.get_required("name").text();
        const auto [first, last] = indexes_by_name.equal_range(fold_name(name));
        if (first == last) {
            base.push_back(std::move(column));
            continue;
        }
        const auto exact = std::find_if(first, last, [&](const auto& entry) {
            return base[entry.second].get_required("name").value == name;
        });
        const auto match = exact != last ? exact : first;
        std::erase_if(column.items, [](const ConfigNode& item) { return item.key == "name"; });
        override_keys(base[match->second], column);
        indexes_by_name.erase(match); // a second column of this name is a duplicate
    }
}

/// A new destination starts a new mapping; otherwise `columns` are merged.
void merge_output(ConfigNode& base, const ConfigNode& derived) {
    ConfigNode* base_columns = find_mutable(base, "columns");
    const ConfigNode* derived_columns = derived.find("columns");
    if (derived.find("schema") != nullptr) {
        base = derived;
    } else if (base_columns != nullptr && derived_columns != nullptr && derived.items.size() == 1) {
        override_keys(*base_columns, *derived_columns);
    } else {
        override_keys(base, derived);
    }
}

void merge_schema(ConfigNode& base, const ConfigNode& derived) {
    base.location = derived.location;
    for (const ConfigNode& item : derived.items) {
        ConfigNode* existing = find_mutable(base, item.key);
        if (item.key == "extends") {
            continue;
        }
        if (existing == nullptr) {
            base.items.push_back(item);
        } else if (item.key == "column") {
            merge_columns(convert_to_list(*existing), item.as_list());
        } else if (item.key == "rule") {
            convert_to_list(*existing).append_range(item.as_list());
        } else if (item.key == "output") {
            merge_output(*existing, item);
        } else {
            override_keys(*existing, item);
        }
    }
}

/// `sources` lists the schemas that extend `source`, and receives those that are read.
ConfigNode parse_extended_tree(const SchemaSource& source, const InputResolver& resolver,
                               std::vector<SchemaSource>& sources) {
    sources.push_back(source);
    const bool is_json =
        equal_ignoring_ascii_case(fs::path(source.path).extension().generic_string(), ".json");
    ConfigNode root = is_json ? translate_table_schema(source.text, source.path)
                              : parse_toml(source.text, source.path);
    const ConfigNode* extends = root.find("extends");
    if (extends == nullptr) {
        return root;
    }
    // No file can replace the base of a built-in schema.
    const SchemaSource base_source =
        find_schema_source(*extends, source.path, source.is_builtin ? open_no_file : resolver);
    const auto get_identity = [](const SchemaSource& other) {
        return std::pair(fs::path(other.path).lexically_normal(), other.is_builtin);
    };
    if (std::ranges::contains(sources, get_identity(base_source), get_identity)) {
        extends->fail(fmt::format("{} extends itself", escape_for_display(base_source.path)));
    }
    if (sources.size() > max_extends_depth) {
        extends->fail(fmt::format("extends is more than {} schemas deep; does one extend itself?",
                                  max_extends_depth));
    }
    ConfigNode base = parse_extended_tree(base_source, resolver, sources);
    rebase_paths(base, fs::path(extends->value).parent_path());
    merge_schema(base, root);
    return base;
}

} // namespace

InputPtr open_no_file(const std::string& path) {
    throw Error(fmt::format("cannot read {}: no files are available", path));
}

SchemaSource read_schema_source(const InputSource& input) {
    return {input.get_name(), read_all(input, max_schema_size)};
}

SchemaSource find_schema_source(const std::string& name, const std::string& directory,
                                const InputResolver& resolver) {
    InputPtr input;
    try {
        input = resolver((fs::path(directory) / name).generic_string());
    } catch (const Error& error) {
        if (const BuiltinSchema* builtin = find_builtin_schema(name)) {
            return {name, std::string(builtin->text), true};
        }
        if (name.find_first_of("./\\") != std::string::npos) {
            throw;
        }
        throw Error(fmt::format("{}; nor is it a built-in schema.{}", error.what(),
                                format_suggestion(name, get_builtin_schema_names())));
    }
    return read_schema_source(*input);
}

SchemaSource find_schema_source(const ConfigNode& reference, const std::string& path,
                                const InputResolver& resolver) {
    if (reference.text().empty() || reference.value == "-") {
        reference.fail(fmt::format("{} must name a file or a built-in schema", reference.key));
    }
    try {
        return find_schema_source(reference.value, fs::path(path).parent_path().generic_string(),
                                  resolver);
    } catch (const Error& error) {
        reference.fail(error.what());
    }
}

SchemaDocument parse_schema_document(const SchemaSource& source, const InputResolver& resolver) {
    SchemaDocument document;
    document.root = parse_extended_tree(source, resolver, document.sources);
    return document;
}

} // namespace rowcall

#include "cli/schema_selection.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "platform/file.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/dataset.hpp"

namespace rowcall {
namespace {

constexpr const char* default_schema = "rowcall.toml";

std::string quote_for_shell(const std::string& text) {
    const auto is_safe = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_./+,@=:-").contains(static_cast<char>(c));
    };
    if (!text.empty() && std::ranges::all_of(text, is_safe)) {
        return text;
    }
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    }
    return word + "'";
}

/// A sentence that names the built-in schemas whose header the first file has; otherwise empty.
std::string suggest_builtin_schemas(const Options& options) {
    if (options.files.empty() || options.files.front() == "-" ||
        !platform::file_size(options.files.front())) {
        return {};
    }
    const std::vector<std::string> names =
        find_matching_builtin_schemas(open_file(options.files.front()), options.read);
    return names.empty()
               ? std::string()
               : fmt::format("The file's header fits a built-in schema: use --schema {}. ",
                             fmt::join(names, " or --schema "));
}

std::string get_schema_name(const Options& options) {
    if (!options.schema && !platform::exists(default_schema)) {
        throw Error(fmt::format(
            "there is no {0} in this directory. {2}Name a schema with --schema, or draft one with: "
            "rowcall init {1} > {0}",
            default_schema, options.files.empty() ? "FILE" : quote_for_shell(options.files.front()),
            suggest_builtin_schemas(options)));
    }
    return options.schema.value_or(default_schema);
}

/// Only a regular file can hold datasets, since a pipe can be read only once.
std::optional<std::vector<Dataset>> find_datasets(const std::string& name) {
    return name != "-" && platform::file_size(name) ? load_datasets(*open_file(name))
                                                    : std::nullopt;
}

std::vector<SchemaAssignment> list_dataset_files(const std::vector<Dataset>& datasets) {
    std::vector<SchemaAssignment> assignments;
    std::set<std::pair<std::string, std::string>> seen;
    for (const Dataset& dataset : datasets) {
        if (dataset.files.empty()) {
            const std::string patterns = fmt::to_string(fmt::join(dataset.patterns, ", "));
            assignments.push_back(
                {.file = patterns,
                 .failure = fmt::format(
                     "{}: no file matches {}. Supply the files, or correct or remove the dataset",
                     dataset.location, patterns)});
        }
        for (const std::string& file : dataset.files) {
            if (seen.emplace(file, dataset.schema).second) {
                assignments.push_back({file, dataset.schema});
            }
        }
    }
    return assignments;
}

/// The same for every spelling of `path`. A link is not the same as its target.
std::filesystem::path get_path_key(const std::string& path) {
    const std::filesystem::path absolute = std::filesystem::absolute(path);
    return std::filesystem::weakly_canonical(absolute.parent_path()) / absolute.filename();
}

std::vector<SchemaAssignment> match_dataset_files(const std::vector<Dataset>& datasets,
                                                  const std::vector<std::string>& files,
                                                  const std::string& name) {
    std::map<std::filesystem::path, std::set<std::string>> schemas_by_file;
    for (const Dataset& dataset : datasets) {
        for (const std::string& file : dataset.files) {
            schemas_by_file[get_path_key(file)].insert(dataset.schema);
        }
    }
    std::vector<SchemaAssignment> assignments;
    for (const std::string& file : files) {
        const std::set<std::string>& schemas = schemas_by_file[get_path_key(file)];
        if (schemas.empty()) {
            assignments.push_back(
                {.file = file,
                 .failure = fmt::format("{} is in no dataset of {}. Check its name, add it to a "
                                        "dataset's files, or name a schema with --schema",
                                        file, name)});
        }
        for (const std::string& schema : schemas) {
            assignments.push_back({file, schema});
        }
    }
    return assignments;
}

} // namespace

std::vector<SchemaAssignment> assign_schemas(const Options& options) {
    const std::string name = get_schema_name(options);
    if (const auto datasets = find_datasets(name)) {
        return options.files.empty() ? list_dataset_files(*datasets)
                                     : match_dataset_files(*datasets, options.files, name);
    }
    std::vector<SchemaAssignment> assignments;
    assignments.reserve(options.files.size());
    for (const std::string& file : options.files) {
        assignments.push_back({file, name});
    }
    return assignments;
}

SchemaPtr load_selected_schema(const Options& options) {
    std::string name = get_schema_name(options);
    if (const auto datasets = find_datasets(name)) {
        if (options.files.empty()) {
            throw Error(fmt::format("{} holds datasets; name one schema with --schema", name));
        }
        const SchemaAssignment first =
            match_dataset_files(*datasets, {options.files.front()}, name).front();
        if (first.schema.empty()) {
            throw Error(first.failure);
        }
        name = first.schema;
    }
    return load_named_schema(name, options.read);
}

} // namespace rowcall

#include "rowcall/dataset.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <fmt/format.h>

#include "config/toml.hpp"
#include "loader/glob.hpp"
#include "loader/schema_document.hpp"
#include "platform/file.hpp"
#include "rowcall/builtin.hpp"

namespace rowcall {
namespace {

Dataset read_dataset(const ConfigNode& table, const std::filesystem::path& directory) {
    table.reject_unknown_keys({"files", "schema"}, "a dataset");
    const std::string& name = table.get_required("schema").text();
    const std::string path = (directory / name).lexically_normal().generic_string();
    Dataset dataset{
        .schema = find_builtin_schema(name) != nullptr && !platform::exists(path) ? name : path,
        .location = table.location};
    for (const ConfigNode& pattern : table.get_required("files").as_nonempty_list()) {
        dataset.patterns.push_back(pattern.text());
        try {
            dataset.files.append_range(expand_glob(directory, pattern.value));
        } catch (const std::invalid_argument& error) {
            pattern.fail(fmt::format("{} is not a file pattern: {}", quote_text(pattern.value),
                                     error.what()));
        }
    }
    std::ranges::sort(dataset.files);
    dataset.files.erase(std::ranges::unique(dataset.files).begin(), dataset.files.end());
    return dataset;
}

} // namespace

std::optional<std::vector<Dataset>> load_datasets(const InputSource& input) {
    const SchemaSource source = read_schema_source(input);
    const std::filesystem::path path(source.path);
    if (path.extension() == ".json" || !source.text.contains("dataset")) {
        return std::nullopt;
    }
    const ConfigNode root = parse_toml(source.text, source.path);
    const ConfigNode* tables = root.find("dataset");
    if (tables == nullptr) {
        return std::nullopt;
    }
    root.reject_unknown_keys({"dataset"}, "a file with [[dataset]] tables");
    std::vector<Dataset> datasets;
    for (const ConfigNode& table : tables->as_nonempty_list()) {
        datasets.push_back(read_dataset(table, path.parent_path()));
    }
    return datasets;
}

} // namespace rowcall

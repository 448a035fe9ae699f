// Any set of schemas that extend one another, or name one another in [output], is a schema or an
// Error, and loading it terminates.
// Input: the texts of a.toml, b.toml, sub/c.toml and d.json, separated by form feeds.
#include <filesystem>
#include <map>
#include <ranges>

#include "harness.hpp"
#include "loader/output_mapping.hpp"
#include "loader/schema_loader.hpp"
#include "rowcall/error.hpp"

void rowcall::fuzz::try_input(std::string_view input) {
    constexpr std::string_view paths[] = {"a.toml", "b.toml", "sub/c.toml", "d.json"};
    std::map<std::filesystem::path, std::string> texts;
    for (const auto& [path, text] : std::views::zip(paths, std::views::split(input, '\f'))) {
        texts[path] = std::string_view(text);
    }
    const auto resolver = [&](const std::string& path) {
        const auto found = texts.find(std::filesystem::path(path).lexically_normal());
        return found != texts.end() ? make_memory_input(path, found->second) : open_no_file(path);
    };
    try {
        const Schema schema = read_schema(*resolver("a.toml"), resolver);
        require(!schema.columns.empty(), "a schema has a column");
        require(schema.sources.front().path == "a.toml", "a schema's own source comes first");
        require(!schema.output ||
                    schema.output->sources.size() == schema.output->destination.columns.size(),
                "each destination column has a source");
    } catch (const Error& error) {
        require(*error.what() != '\0', "an Error has a message");
    }
}

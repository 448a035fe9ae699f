// Reads case files, and expands their short forms into full cases.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "config/toml.hpp"
#include "support/case.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

ConfigNode text_setting(std::string key, std::string value) {
    return {ConfigNode::Kind::text, std::move(key), std::move(value)};
}

std::string cell_line(const std::string& value) {
    return value.find_first_of(",\"\r\n") == std::string::npos
               ? fmt::format("r,{}\n", value)
               : fmt::format("r,\"{}\"\n", replace_all(value, "\"", "\"\""));
}

/// Whether the `platforms` of `test`, if it has any, include ROWCALL_PLATFORM.
bool is_for_tested_platform(const ConfigNode& test) {
    const ConfigNode* platforms = test.find("platforms");
    if (platforms == nullptr) {
        return true;
    }
    const std::vector<std::string> names = platforms->texts();
    for (const std::string& name : names) {
        require(name == "linux" || name == "wasm" || name == "windows",
                test.location + " to name known platforms");
    }
    const char* platform = std::getenv("ROWCALL_PLATFORM");
    return std::ranges::contains(names, std::string(platform != nullptr ? platform : "linux"));
}

/// One case for the good values of a [[cells]] table, and one for each code.
void add_cell_cases(const ConfigNode& table, std::vector<ConfigNode>& cases) {
    table.reject_unknown_keys({"name", "column", "args", "good", "bad"}, "a table of cells");
    const auto add = [&](const std::string& part, const std::string& input, ConfigNode outcome) {
        ConfigNode& test = cases.emplace_back(ConfigNode{.location = table.location});
        test.items = {
            text_setting("name", fmt::format("{}: {}", table.get_required("name").text(), part)),
            text_setting("schema", "[[column]]\nname = 'id'\n[[column]]\nname = 'v'\n" +
                                       table.get_required("column").text()),
            text_setting("input", "id,v\n" + input), std::move(outcome)};
        if (const ConfigNode* args = table.find("args")) {
            test.items.push_back(*args);
        }
    };
    if (const ConfigNode* good = table.find("good")) {
        std::string input;
        std::string output = "id,v\n";
        for (const ConfigNode& cell : good->items) {
            input += cell_line(cell.key);
            output += cell_line(cell.text());
        }
        add("good", input, text_setting("output", output));
    }
    for (const ConfigNode& code : get_items(table, "bad")) {
        std::string input;
        ConfigNode errors{.kind = ConfigNode::Kind::list, .key = "errors"};
        for (const std::string& value : code.texts()) {
            input += cell_line(value);
            const std::string cell = fmt::format("B{}", errors.items.size() + 2);
            errors.items.push_back(
                {.items = {text_setting("code", code.key), text_setting("cell", cell),
                           text_setting("value", value)}});
        }
        add(code.key, input, std::move(errors));
    }
}

/// Puts in what the file's cases share.
ConfigNode completed(ConfigNode test, const ConfigNode& file) {
    for (ConfigNode& item : test.items) {
        const ConfigNode* named = file.find(item.key == "schema" ? "schemas" : "scripts");
        const ConfigNode* text = named != nullptr ? named->find(item.value) : nullptr;
        if (text != nullptr && (item.key == "schema" || item.key == "before")) {
            item.value = text->text();
        }
    }
    if (const ConfigNode* files = file.find("common_files")) {
        test.items.push_back(*files);
    }
    return test;
}

} // namespace

std::vector<ConfigNode> load_cases(const std::string& directory) {
    namespace fs = std::filesystem;
    const fs::directory_iterator entries(fs::path(get_source_directory()) / "tests" / directory);
    std::vector<ConfigNode> cases;
    for (const fs::path& path : std::set<fs::path>(begin(entries), end(entries))) {
        if (path.extension() != ".toml") {
            continue;
        }
        const ConfigNode file = parse_toml(read_file(path), path);
        file.reject_unknown_keys({"schemas", "scripts", "common_files", "case", "cells"},
                                 "a file of cases");
        for (const ConfigNode& test : get_items(file, "case")) {
            if (is_for_tested_platform(test)) {
                cases.push_back(completed(test, file));
            }
        }
        for (const ConfigNode& table : get_items(file, "cells")) {
            add_cell_cases(table, cases);
        }
    }
    return cases;
}

} // namespace rowcall::test

#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "config/config_node.hpp"

namespace rowcall::test {

/// The cases in the TOML files of one directory of tests/. tests/cases/README.md has their keys.
std::vector<ConfigNode> load_cases(const std::string& directory);

/// Runs the case. Returns its location and how it failed, or nothing if it passed.
std::string run_case(const ConfigNode& test);

/// Ends a case as failed, unless `holds`.
inline void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error("expected " + what);
    }
}

/// Verifies all that the case states about its JSON report.
void verify_report(const ConfigNode& test, const ConfigNode& report, bool accepted);

/// The bytes of the workbook that a case's `sheets`, `parts` and `edits` describe.
std::string make_case_workbook(const ConfigNode& test);

/// The items of a list or table that may be absent.
inline std::span<const ConfigNode> get_items(const ConfigNode& table, std::string_view key) {
    const ConfigNode* found = table.find(key);
    return found != nullptr ? std::span(found->items) : std::span<const ConfigNode>();
}

} // namespace rowcall::test

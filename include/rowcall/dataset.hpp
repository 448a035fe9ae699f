#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rowcall/input_source.hpp"

namespace rowcall {

/// A `[[dataset]]`: the files that one schema checks.
struct Dataset {
    std::string schema;   ///< a path, or the name of a built-in schema
    std::string location; ///< "rowcall.toml, line 4"
    std::vector<std::string> patterns;
    std::vector<std::string> files; ///< those that match one of `patterns`, sorted
};

/// Reads the `[[dataset]]` tables of `input`, and finds their files, relative to its directory.
/// Returns nullopt if `input` has none, as a schema does. Throws an Error for a mistake in it.
std::optional<std::vector<Dataset>> load_datasets(const InputSource& input);

} // namespace rowcall

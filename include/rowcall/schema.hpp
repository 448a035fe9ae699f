#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/input_source.hpp"

namespace rowcall {

/// A loaded schema. It is opaque to clients, and immutable.
struct Schema;
using SchemaPtr = std::shared_ptr<const Schema>;

/// Settings that override a schema's `[file]` keys, or that say how to read a file without one.
struct ReadOptions {
    std::optional<char> delimiter;
    std::optional<std::string> encoding; ///< as `validate_encoding` returns it
    std::optional<std::string> sheet;
    std::optional<std::uint64_t> header_row; ///< from 1
};

/// Loads a TOML schema, or a Table Schema if the name of `input` ends in .json. Paths in the schema
/// are relative to that name. Throws an Error that gives the line of a mistake.
/// `resolver` opens the schemas that `extends` and `[output]` name; if it throws an Error for the
/// name of a built-in schema, that one is used.
SchemaPtr load_schema(const InputSource& input, const ReadOptions& overrides = {},
                      const InputResolver& resolver = open_file);
/// Loads the file `name` or, if there is none, the built-in schema of that name.
SchemaPtr load_named_schema(const std::string& name, const ReadOptions& overrides = {},
                            const InputResolver& resolver = open_file);

/// The paths of the files that `schema` depends on: schema files and master lists.
std::vector<std::string> get_referenced_paths(const Schema& schema);
/// Whether a check needs `CheckOptions::baseline`.
bool needs_baseline(const Schema& schema);

/// Parses `,`, `;`, `tab` and the like. Throws std::invalid_argument.
char parse_delimiter(std::string_view text);
/// Returns `name`, or an empty string for UTF-8. Throws std::invalid_argument if it is unknown.
std::string validate_encoding(const std::string& name);

} // namespace rowcall

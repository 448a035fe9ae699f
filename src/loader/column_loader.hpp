#pragma once

#include <string>

#include "schema/schema.hpp"

namespace rowcall {

/// Reads `[[column]]` tables, all but the keys that name other columns.
class ColumnLoader {
public:
    /// `directory` is where a lookup's path starts.
    ColumnLoader(const ConfigNode& defaults, std::string directory);

    Column read(const ConfigNode& table) const;

private:
    void read_allowed_values(const ConfigNode& table, Column& column) const;

    const ConfigNode& defaults_;
    std::string directory_;
};

/// The name of an encoding that this system can read; empty for UTF-8.
std::string read_encoding(const ConfigNode& name);

} // namespace rowcall

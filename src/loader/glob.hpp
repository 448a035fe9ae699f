#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rowcall {

/// The files under `directory` that match `pattern`. In each segment, `*` matches any text, `?` one
/// character and `[...]` one of a set; the segment `**` matches any number of directories. As in a
/// shell, no wildcard matches a leading point. Throws std::invalid_argument for an invalid set.
std::vector<std::string> expand_glob(const std::filesystem::path& directory,
                                     const std::string& pattern);

} // namespace rowcall

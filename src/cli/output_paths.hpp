#pragma once

#include <span>
#include <string>

#include "cli/options.hpp"

namespace rowcall {

/// An output's path is unusable, so nothing may be written, not even a report of this failure.
class OutputPathError : public Error {
public:
    using Error::Error;
};

/// Throws an OutputPathError if an output would replace another output, a file that `options`
/// names, or one of `other_inputs`.
void validate_output_paths(const Options& options, std::span<const std::string> other_inputs);

/// Throws an Error if `path` is named like a workbook, although it is to hold CSV.
void require_csv_path(const std::string& path);

/// The extension of `path` in lower case, with its point.
std::string get_extension(const std::string& path);

} // namespace rowcall

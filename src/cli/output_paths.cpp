#include "cli/output_paths.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include <fmt/format.h>

#include "platform/file.hpp"

namespace rowcall {

void validate_output_paths(const Options& options, std::span<const std::string> other_inputs) {
    std::vector<std::string> paths = options.files;
    for (const auto& path : {options.baseline, options.schema, options.imported_schema}) {
        if (path) {
            paths.push_back(*path);
        }
    }
    if (std::ranges::count(paths, "-") > 1) {
        throw Error("standard input (-) can be read only once");
    }
    if (std::ranges::contains(options.reports, "-")) {
        throw OutputPathError(
            "--report needs the name of a file; --format sets what standard output gets");
    }
    paths.append_range(other_inputs);
    const std::size_t input_count = paths.size();
    std::vector<std::string> outputs = options.reports;
    if (options.output && options.output != "-") {
        outputs.push_back(*options.output);
    }
    for (const std::string& output : outputs) {
        for (std::size_t index = 0; index < paths.size(); ++index) {
            if (platform::is_same_file(output, paths[index])) {
                throw OutputPathError(
                    fmt::format("writing {} would overwrite {}; choose another name", output,
                                index < input_count ? "an input" : "another output"));
            }
        }
        paths.push_back(output);
    }
}

void require_csv_path(const std::string& path) {
    constexpr std::array workbook_extensions{".xlsx", ".xlsm", ".xlsb", ".xls", ".xltx", ".ods"};
    if (std::ranges::contains(workbook_extensions, get_extension(path))) {
        throw Error(fmt::format(
            "--output writes CSV, so a spreadsheet could not open {}; use a name that ends in .csv",
            path));
    }
}

std::string get_extension(const std::string& path) {
    std::string extension = std::filesystem::path(path).extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return extension;
}

} // namespace rowcall

#include "docs/pages.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace rowcall::test {

std::string get_source_path(std::string_view name) {
    return std::filesystem::path(get_source_directory()) / name;
}

std::vector<std::string> list_manual_pages() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(get_source_path("docs"))) {
        if (entry.path().extension() == ".md") {
            pages.push_back("docs" / entry.path().filename());
        }
    }
    std::ranges::sort(pages);
    return pages;
}

std::vector<std::string> find_code_blocks(const std::string& page, std::string_view language) {
    std::vector<std::string> blocks;
    bool is_inside = false;
    for (const std::string& line : split_lines(read_file(get_source_path(page)))) {
        if (line.starts_with("```")) {
            is_inside = line.substr(3) == language;
            if (is_inside) {
                blocks.emplace_back();
            }
        } else if (is_inside) {
            blocks.back() += line + '\n';
        }
    }
    return blocks;
}

std::vector<std::string> split_lines(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

void copy_samples(const TempDirectory& directory) {
    std::filesystem::copy(get_source_path("samples"), directory.path(""),
                          std::filesystem::copy_options::recursive);
}

} // namespace rowcall::test

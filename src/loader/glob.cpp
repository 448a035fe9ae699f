#include "loader/glob.hpp"

#include <optional>
#include <span>

#include "text/pattern.hpp"

namespace rowcall {
namespace {

namespace fs = std::filesystem;

Pattern translate_glob_segment(std::string_view segment) {
    std::string source = "(?s)";
    for (std::size_t index = 0; index < segment.size(); ++index) {
        const std::size_t set_end =
            segment[index] == '[' ? segment.find(']', index + 2) : std::string_view::npos;
        if (set_end != std::string_view::npos) {
            const bool is_negated = segment[index + 1] == '!';
            const std::size_t first = index + (is_negated ? 2 : 1);
            source.append(is_negated ? "[^" : "[")
                .append(Pattern::literal(segment.substr(first, set_end - first))) += ']';
            index = set_end;
        } else if (segment[index] == '*' || segment[index] == '?') {
            source += segment[index] == '*' ? ".*" : ".";
        } else {
            source += Pattern::literal(segment.substr(index, 1));
        }
    }
    return Pattern(source);
}

void add_glob_matches(const fs::path& path, std::span<const fs::path> segments,
                      std::vector<std::string>& matches) {
    if (segments.empty()) {
        if (!fs::is_directory(path) && fs::exists(fs::symlink_status(path))) {
            matches.push_back(path.lexically_normal().generic_string());
        }
        return;
    }
    const std::string segment = segments.front().string();
    if (segment.find_first_of("*?[") == std::string::npos) {
        add_glob_matches(path / segments.front(), segments.subspan(1), matches);
        return;
    }
    const fs::path directory = path.empty() ? "." : path;
    const bool is_recursive = segment == "**";
    if (is_recursive) {
        add_glob_matches(path, segments.subspan(1), matches);
    }
    if (!fs::is_directory(directory)) {
        return;
    }
    const Pattern pattern = translate_glob_segment(segment);
    for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
        const std::string name = entry.path().filename().string();
        const bool is_hidden = name.starts_with('.') && !segment.starts_with('.');
        const bool may_loop = is_recursive && entry.is_symlink() && entry.is_directory();
        if (!is_hidden && !may_loop && (is_recursive || pattern.matches_whole(name))) {
            add_glob_matches(path / name, segments.subspan(is_recursive ? 0 : 1), matches);
        }
    }
}

} // namespace

std::vector<std::string> expand_glob(const fs::path& directory, const std::string& pattern) {
    const fs::path path(pattern);
    const std::vector<fs::path> segments(path.begin(), path.end());
    std::vector<std::string> matches;
    add_glob_matches(directory, segments, matches);
    return matches;
}

} // namespace rowcall

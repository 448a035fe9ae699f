#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/support.hpp"

namespace rowcall::test {

/// A path in the source tree.
std::string get_source_path(std::string_view name);
/// The README and each page of the manual, by their names in the source tree.
std::vector<std::string> list_manual_pages();
/// The content of each fenced block of a page that is marked with this language.
std::vector<std::string> find_code_blocks(const std::string& page, std::string_view language);
std::vector<std::string> split_lines(const std::string& text);
/// Copies the content of samples/ into the directory.
void copy_samples(const TempDirectory& directory);

} // namespace rowcall::test

// The manual stays true: its commands print what it shows, its schemas load and its links lead
// somewhere.
#include <algorithm>
#include <filesystem>
#include <span>

#include "docs/pages.hpp"
#include "report/explanation.hpp"
#include "rowcall/dataset.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

struct ShownCommand {
    std::string command;
    std::string output;
};

std::vector<ShownCommand> find_shown_commands(const std::string& page) {
    std::vector<ShownCommand> commands;
    for (const std::string& block : find_code_blocks(page, "console")) {
        REQUIRE(block.starts_with("$ "));
        for (const std::string& line : split_lines(block)) {
            if (line.starts_with("$ ")) {
                commands.push_back({line.substr(2), ""});
            } else {
                commands.back().output += line + '\n';
            }
        }
    }
    return commands;
}

/// A shown line of three dots stands for any number of printed lines.
bool abridges(std::span<const std::string> shown, std::span<const std::string> printed) {
    if (shown.empty()) {
        return printed.empty();
    }
    if (shown.front() == "...") {
        return abridges(shown.subspan(1), printed) ||
               (!printed.empty() && abridges(shown, printed.subspan(1)));
    }
    return !printed.empty() && shown.front() == printed.front() &&
           abridges(shown.subspan(1), printed.subspan(1));
}

bool is_in_a_sample_schema(const std::string& excerpt) {
    return std::ranges::any_of(
        std::filesystem::directory_iterator(get_source_path("samples")), [&](const auto& sample) {
            return read_file(sample.path() / "schema.toml").contains(excerpt);
        });
}

} // namespace

TEST_CASE("The manual's commands print what it shows", "[docs]") {
    for (const std::string& page : list_manual_pages()) {
        const TempDirectory directory;
        copy_samples(directory);
        for (const ShownCommand& shown : find_shown_commands(page)) {
            const Run run = directory.shell("exec 2>&1\n" + shown.command);
            INFO(page << ": " << shown.command << "\nshows\n"
                      << shown.output << "but prints\n"
                      << run.out);
            CHECK(abridges(split_lines(shown.output), split_lines(run.out)));
        }
    }
}

TEST_CASE("The manual's schemas load, and its recipes are those of the samples", "[docs]") {
    const TempDirectory directory;
    for (const std::string& page : list_manual_pages()) {
        // That page is made from the catalogue, whose examples have a test of their own.
        if (page == "docs/findings.md") {
            continue;
        }
        for (const std::string& block : find_code_blocks(page, "toml")) {
            INFO(page << '\n' << block);
            if (block.contains("[[dataset]]")) {
                CHECK(load_datasets(*open_file(directory.write("rowcall.toml", block))));
                continue;
            }
            if (block.contains("[[column]]")) {
                CHECK_NOTHROW(load_schema(*open_file(directory.write("schema.toml", block))));
                continue;
            }
            for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 2) {
                end = block.find("\n\n", start);
                CHECK(is_in_a_sample_schema(block.substr(start, end - start)));
            }
        }
    }
}

TEST_CASE("The manual's links lead to files", "[docs]") {
    for (const std::string& page : list_manual_pages()) {
        const std::filesystem::path path = get_source_path(page);
        const std::string text = read_file(path);
        for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 2)) {
            if (text[at - 1] == '[') {
                continue; // a lambda in a C++ example
            }
            const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
            INFO(page << " links to " << target);
            CHECK((target.contains("://") || std::filesystem::exists(path.parent_path() / target)));
        }
    }
}

TEST_CASE("The page of findings is the catalogue's", "[docs]") {
    INFO("./dev docs writes it again");
    CHECK(read_file(get_source_path("docs/findings.md")) == format_findings_page());
}

} // namespace rowcall::test

// The directory of each built-in schema has a file good*, a file bad*, and expected-errors.txt,
// which lists the row and code of each error in the bad file.
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "rowcall/builtin.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

InputPtr open_sample(const std::filesystem::path& directory, std::string_view prefix) {
    for (const auto& entry : std::filesystem::directory_iterator(directory)) {
        if (entry.path().filename().string().starts_with(prefix)) {
            return open_file(entry.path().string());
        }
    }
    throw Error(fmt::format("{} has no sample {}*", directory.string(), prefix));
}

std::string list_findings(const Result& result, Severity max_severity) {
    std::string lines;
    result.for_each_finding([&](const Finding& finding) {
        if (finding.cause->severity == Severity::error || max_severity == Severity::warning) {
            lines += fmt::format("{} {}\n", finding.row, get_name(finding.cause->code));
        }
    });
    return lines;
}

} // namespace

TEST_CASE("each built-in schema accepts its good sample and rejects its bad one") {
    for (const BuiltinSchema& builtin : get_builtin_schemas()) {
        INFO(builtin.name);
        const auto directory =
            std::filesystem::path(get_source_directory()) / "tests/targets" / builtin.name;
        const Checker checker(*load_builtin_schema(builtin));
        const InputPtr good_sample = open_sample(directory, "good");
        CHECK(list_findings(checker.check(good_sample), Severity::warning).empty());
        CHECK(list_findings(checker.check(open_sample(directory, "bad")), Severity::error) ==
              read_file((directory / "expected-errors.txt").string()));
        const bool has_header = !builtin.text.contains("header = false");
        CHECK(std::ranges::contains(find_matching_builtin_schemas(good_sample), builtin.name) ==
              has_header);
    }
}

TEST_CASE("the manual lists each built-in schema") {
    const std::string page = read_file(get_source_directory() + "/docs/targets.md");
    for (const BuiltinSchema& builtin : get_builtin_schemas()) {
        INFO(builtin.name);
        CHECK(page.contains(fmt::format("`{}`", builtin.name)));
    }
}

} // namespace rowcall::test

// Whole reports against tests/golden. ROWCALL_UPDATE_GOLDEN=1 rewrites those; read the diff.
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include "report/phrases.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("Reports are as their golden files", "[report]") {
    struct Golden {
        const char* file;
        const char* arguments;
        int status;
    };
    const Golden goldens[] = {
        {"accepted.txt", "check good.csv", 0},
        {"accepted.json", "check good.csv --format json", 0},
        {"rejected.txt", "check bad.csv", 1},
        {"rejected.json", "check bad.csv --format json", 1},
        {"several.txt", "check good.csv bad.csv absent.csv --quiet", 2},
        {"several.xml", "check good.csv bad.csv absent.csv --format junit", 2},
        {"several.github", "check good.csv bad.csv absent.csv --format github", 2},
        {"reconciled.txt", "reconcile good.csv imported.csv --key entry --key account", 1},
        {"reconciled.json", "reconcile good.csv imported.csv --format json", 1},
    };
    const std::string golden_directory = get_source_directory() + "/tests/golden/";
    const TempDirectory directory;
    for (const char* input : {"rowcall.toml", "good.csv", "bad.csv", "imported.csv"}) {
        directory.write(input, read_file(fmt::format("{}input/{}", golden_directory, input)));
    }
    for (const auto& [file, arguments, status] : goldens) {
        Run run = directory.shell(fmt::format("rowcall {}", arguments));
        run.out = replace_all(run.out, std::string(get_version()), "VERSION");
        if (std::getenv("ROWCALL_UPDATE_GOLDEN") != nullptr) {
            std::ofstream(golden_directory + file, std::ios::binary) << run.out;
        }
        INFO(file);
        CHECK(run.status == status);
        CHECK(run.out == read_file(golden_directory + file));
    }
}

} // namespace rowcall::test

// Runs the cases of every suite against the program in ROWCALL_PROGRAM, for `./dev test-ports`.
#include <filesystem>
#include <set>

#include "support/run_cases.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("the cases of every suite", "[ports]") {
    namespace fs = std::filesystem;
    const std::set<fs::path> paths(
        fs::directory_iterator(fs::path(get_source_directory()) / "tests"), {});
    for (const fs::path& path : paths) {
        if (fs::is_directory(path) && !load_cases(path.filename()).empty()) {
            run_cases(path.filename());
        }
    }
}

} // namespace rowcall::test

#include <filesystem>
#include <fstream>
#include <utility>

#include "engine/check_file.hpp"
#include "loader/schema_loader.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

using FileChange = void (*)(const std::string& path);

/// Changes the file when its first rows have been read, so that no timing is involved.
class FileModifier : public BatchConsumer {
public:
    FileModifier(std::string path, FileChange change) : path_(std::move(path)), change_(change) {}

    void merge_batch(BatchContext& /*context*/) override {
        if (const FileChange change = std::exchange(change_, nullptr)) {
            change(path_);
        }
    }

private:
    std::string path_;
    FileChange change_;
};

void check_while(FileChange change) {
    const TempDirectory directory;
    const std::string path =
        directory.write("in.csv", "v\n" + replace_all(std::string(5000, '1'), "1", "1\n"));
    const Plan plan(parse_schema("column = [{ name = 'v' }]", "schema.toml"), {});
    FileModifier modifier(path, change);
    check_file(plan, open_file(path), {.block_size = 1024}, {&modifier});
}

} // namespace

TEST_CASE("A file that grows or shrinks during the check gets no verdict", "[cli]") {
    CHECK_NOTHROW(check_while([](const std::string& /*path*/) {}));
    CHECK_THROWS_AS(
        check_while([](const std::string& path) { std::ofstream(path, std::ios::app) << "2\n"; }),
        Error);
    CHECK_THROWS_AS(
        check_while([](const std::string& path) { std::filesystem::resize_file(path, 8000); }),
        Error);
}

} // namespace rowcall::test

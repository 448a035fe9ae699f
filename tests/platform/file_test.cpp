#include "platform/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <filesystem>

#include "support/catch.hpp"
#include "support/support.hpp"
#include "util/input_sources.hpp"

namespace rowcall::test {

TEST_CASE("a failed read is an error, not the end of the file", "[platform]") {
    const TempDirectory directory;
    const platform::File write_only(::open(directory.write("a", "text").c_str(), O_WRONLY), "a");
    std::string buffer(4, ' ');
    CHECK_THROWS_AS(write_only.read(buffer), Error);
    CHECK_THROWS_AS(write_only.read_at(0, buffer), Error);
    CHECK_THROWS_AS(platform::File::open(directory.path("absent")), Error);
    CHECK_THROWS_AS(read_all(*open_file(directory.path("a")), 3), Error);
}

TEST_CASE("a file that grows, shrinks or is rewritten while open is noticed", "[platform]") {
    const TempDirectory directory;
    for (const char* later : {"text and more", "t", "next"}) {
        const std::string path = directory.write("a", "text");
        const auto earlier = std::filesystem::last_write_time(path) - std::chrono::hours(1);
        std::filesystem::last_write_time(path, earlier); // the clock may not tick during the test
        const platform::File file = platform::File::open(path);
        CHECK_NOTHROW(file.require_unchanged());
        directory.write("a", later);
        CHECK_THROWS_AS(file.require_unchanged(), Error);
    }
}

TEST_CASE("a temporary file is private and has no name", "[platform]") {
    const platform::File file = platform::File::create_temporary();
    struct stat status = {};
    REQUIRE(::fstat(file.descriptor(), &status) == 0);
    CHECK(status.st_nlink == 0);
    CHECK((status.st_mode & 077) == 0);
}

} // namespace rowcall::test

#include "platform/atomic_writer.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("an output leaves the old file, or else the whole new one", "[platform]") {
    const TempDirectory directory;
    const std::string path = directory.write("out.csv", "old");
    const std::string more_than_a_buffer(300'000, 'n');
    platform::AtomicWriter::open_atomic(path).write(more_than_a_buffer); // and given up
    CHECK(directory.read("out.csv") == "old");

    platform::AtomicWriter out = platform::AtomicWriter::open_atomic(path);
    out.write(more_than_a_buffer);
    out.write("42");
    CHECK(directory.read("out.csv") == "old");
    out.commit();
    CHECK((directory.read("out.csv") == more_than_a_buffer + "42"));
    CHECK(directory.shell("ls -A").out == "out.csv\n");
}

TEST_CASE("a write that fails is status 2, and keeps the old file", "[platform]") {
    const TempDirectory directory;
    directory.write("rowcall.toml", R"(column = [{ name = "n", type = "integer" }])");
    directory.write("out.csv", "old");
    const Run run = directory.shell(
        "(echo n; seq 50000) > in.csv; ulimit -f 8; rowcall check in.csv --output out.csv");
    CHECK(run.status == 2);
    CHECK(run.err.contains("out.csv"));
    CHECK(directory.read("out.csv") == "old");
}

} // namespace rowcall::test

// Runs the nightly job of docs/month-end.md as the page has it.
#include "docs/pages.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("The nightly job imports each statement once", "[docs]") {
    const TempDirectory project;
    copy_samples(project);
    project.write("rowcall.toml", project.read("statements/schema.toml"));
    project.write("bin/import-statement", find_code_blocks("docs/month-end.md", "bash").at(0));
    project.write("bin/import-books", "#!/bin/sh\ncat \"$1\" >> imported\n");
    const auto run_job = [&](const std::string& month) {
        project.write("today.csv", project.read("statements/2026-" + month + ".csv"));
        return project.shell("chmod +x bin/* && PATH=$PWD/bin:$PATH import-statement today.csv");
    };

    CHECK(run_job("01").status == 0);
    CHECK(run_job("02").status == 0);
    const Run repeated = run_job("02");
    CHECK(repeated.status == 1);
    CHECK(repeated.out.contains("duplicate-file"));
    CHECK(run_job("01").status == 1);
    CHECK(run_job("04").status == 1);
    CHECK(project.read("imported") ==
          project.read("statements/2026-01.csv") + project.read("statements/2026-02.csv"));
}

} // namespace rowcall::test

// Runs the recipes of docs/automation.md as they stand on the page.
#include "docs/pages.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

std::string find_recipe(std::string_view language, std::string_view part) {
    for (const std::string& block : find_code_blocks("docs/automation.md", language)) {
        if (block.contains(part)) {
            return block;
        }
    }
    FAIL("no recipe has " << part);
    return {};
}

/// A project with the ledger's schema, and with a good file in data/.
struct LedgerProject : TempDirectory {
    LedgerProject() {
        copy_samples(*this);
        write("rowcall.toml", read("ledger/schema.toml"));
        write("data/may.csv", read("ledger/good.csv"));
    }
};

} // namespace

TEST_CASE("The Actions step fails on a bad file and points at its lines", "[docs]") {
    const LedgerProject project;
    const std::string step = find_recipe("yaml", "run: ");
    const std::string command = step.substr(step.find("run: ") + 5);
    CHECK(project.shell(command).status == 0);

    project.write("data/june.csv", project.read("ledger/rewritten-dates.csv"));
    const Run run = project.shell(command);
    CHECK(run.status == 1);
    CHECK(run.out.contains("::error file=data/june.csv,line=113,"));
    CHECK(project.read("report.xml").contains("<failure"));
}

TEST_CASE("The pre-commit hook checks what is staged", "[docs]") {
    const LedgerProject project;
    const auto git = [&](const std::string& script) {
        // Neither the user's settings nor a repository that runs these tests may take part.
        return project.shell(
            "unset $(git rev-parse --local-env-vars)\n"
            "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1\n" +
            script);
    };
    REQUIRE(
        git("git init -q && git config user.name Test && git config user.email test@example.com")
            .status == 0);
    project.write(".git/hooks/pre-commit", find_recipe("bash", "git diff"));
    CHECK(git("chmod +x .git/hooks/pre-commit && git add data && git commit -m May").status == 0);

    project.write("data/june books.csv", project.read("ledger/rewritten-dates.csv"));
    const Run refused =
        git("git add data && cp data/may.csv 'data/june books.csv' && git commit -m June");
    CHECK(refused.status == 1);
    CHECK(refused.err.contains("6/13/2026"));
    CHECK(git("git add data && git commit -m June").status == 0);
}

TEST_CASE("The nightly script imports only an accepted file", "[docs]") {
    const LedgerProject project;
    project.write("bin/nightly-import", find_recipe("bash", "import-books"));
    project.write("bin/import-books", "#!/bin/sh\ncp \"$1\" imported\n");
    project.write("bin/mail",
                  "#!/bin/sh\n{ echo \"$2\"; cat; [ \"$3\" != -A ] || cat \"$4\"; } > mailed\n");
    const auto night = [&](const std::string& file) {
        return project.shell("chmod +x bin/* && PATH=$PWD/bin:$PATH nightly-import " + file).status;
    };

    SECTION("accepted") {
        CHECK(night("ledger/good.csv") == 0);
        CHECK(project.read("imported") == project.read("ledger/good.csv"));
        CHECK_FALSE(project.has("mailed"));
    }
    SECTION("accepted with a warning") {
        project.shell("sed 's/$/,note/' ledger/good.csv > noted.csv");
        CHECK(night("noted.csv") == 0);
        CHECK(project.has("imported"));
        CHECK(project.read("mailed").starts_with("Accepted with warnings: noted.csv"));
    }
    SECTION("rejected") {
        CHECK(night("ledger/rewritten-dates.csv") == 1);
        CHECK_FALSE(project.has("imported"));
        CHECK(project.read("mailed").starts_with("Rejected: ledger/rewritten-dates.csv"));
        CHECK(project.read("mailed").contains("<html"));
    }
    SECTION("absent") {
        CHECK(night("absent.csv") == 2);
        CHECK_FALSE(project.has("imported"));
        CHECK(project.read("mailed").contains("cannot open absent.csv"));
    }
}

} // namespace rowcall::test

#include "support/run_cases.hpp"

TEST_CASE("The program behaves in a shell as its cases state", "[cli]") {
    rowcall::test::run_cases("cli");
}

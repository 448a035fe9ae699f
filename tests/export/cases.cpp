#include "support/run_cases.hpp"

TEST_CASE("Templates and marked copies are what their cases state", "[export]") {
    rowcall::test::run_cases("export");
}

#include "support/run_cases.hpp"

TEST_CASE("Files get the verdict and findings that their cases state", "[cases]") {
    rowcall::test::run_cases("cases");
}

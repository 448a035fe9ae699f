#include "support/run_cases.hpp"

TEST_CASE("Built-in schemas and conversions behave as their cases state") {
    rowcall::test::run_cases("targets");
}

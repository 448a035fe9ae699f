#include "support/run_cases.hpp"

TEST_CASE("Types behave as their cases state") {
    rowcall::test::run_cases("types");
}

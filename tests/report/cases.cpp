#include "support/run_cases.hpp"

TEST_CASE("Reports hold what their cases state", "[report]") {
    rowcall::test::run_cases("report");
}

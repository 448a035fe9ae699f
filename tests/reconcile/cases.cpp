#include "support/run_cases.hpp"

TEST_CASE("Reconcile finds what its cases state", "[reconcile]") {
    rowcall::test::run_cases("reconcile");
}

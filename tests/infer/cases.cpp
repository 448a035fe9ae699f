#include "support/run_cases.hpp"

TEST_CASE("Drafts are what their cases state", "[infer]") {
    rowcall::test::run_cases("infer");
}

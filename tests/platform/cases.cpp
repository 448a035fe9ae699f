#include "support/run_cases.hpp"

namespace rowcall::test {

TEST_CASE("the platform cases", "[platform]") {
    run_cases("platform");
}

} // namespace rowcall::test

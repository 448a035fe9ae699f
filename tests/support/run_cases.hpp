#pragma once

#include <cstdlib>

#include "support/case.hpp"
#include "support/catch.hpp"

namespace rowcall::test {

inline void run_cases(const std::string& directory) {
    const std::vector<ConfigNode> cases = load_cases(directory);
    REQUIRE_FALSE(cases.empty());
    const char* filter = std::getenv("ROWCALL_CASE_FILTER");
    for (const ConfigNode& test : cases) {
        if (filter != nullptr &&
            !(test.location + test.get_required("name").value).contains(filter)) {
            continue;
        }
        const std::string failure = run_case(test);
        INFO(failure);
        CHECK(failure.empty());
    }
}

} // namespace rowcall::test

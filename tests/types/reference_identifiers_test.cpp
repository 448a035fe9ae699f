#include <algorithm>
#include <array>
#include <sstream>

#include "support/catch.hpp"
#include "support/support.hpp"
#include "types/registry.hpp"
#include "value/currency.hpp"

namespace rowcall::test {

TEST_CASE("identifier validators agree with python-stdnum") {
    // Debian's python3-stdnum is installed for the system's interpreter.
    const Run run = TempDirectory().shell(
        R"(/usr/bin/python3 "$ROWCALL_SOURCE_DIR/tests/types/reference_identifiers.py")");
    INFO(run.err);
    REQUIRE(run.status == 0);
    std::istringstream lines(run.out);
    std::vector<std::string> mismatches;
    std::array<std::size_t, 2> verdict_counts{};
    std::array<char, max_identifier_size> buffer{};
    std::string type_name;
    std::string value;
    for (bool is_valid = false; lines >> type_name >> value >> is_valid;) {
        const auto type = std::ranges::find(type_definitions, type_name, &TypeDefinition::name);
        if (type->validator->parse(value, buffer).has_value() != is_valid) {
            mismatches.push_back(value);
        }
        ++verdict_counts[is_valid ? 1 : 0];
    }
    CAPTURE(mismatches);
    CHECK(mismatches.empty());
    CHECK(std::ranges::min(verdict_counts) > 3000);
}

TEST_CASE("the sample of each identifier type is valid") {
    for (const TypeDefinition& type : type_definitions) {
        if (type.validator != nullptr) {
            INFO(type.name);
            CHECK(type.validator->validate(type.validator->sample) == IdentifierError::none);
        }
    }
}

TEST_CASE("currencies have their minor units") {
    CHECK(find_currency("JPY")->minor_units == 0);
    CHECK(find_currency("EUR")->minor_units == 2);
    CHECK(find_currency("KWD")->minor_units == 3);
    CHECK_FALSE(find_currency("XAU")->minor_units.has_value());
    CHECK(find_currency("eur") == nullptr);
}

} // namespace rowcall::test

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/support.hpp"

namespace rowcall::test {

TEST_CASE("a control character is found also in the row that a batch hands on", "[engine]") {
    constexpr int rows = 200; // past the text that the header search takes in one piece
    for (int bad = rows - 20; bad < rows; ++bad) {
        std::string data = "item\n";
        for (int row = 0; row < rows + 20; ++row) {
            data += row == bad ? "Blue\x01ink pad\n" : "Blue ink pad\n";
        }
        CHECK(get_findings(
                  check_text(R"(column = [{ name = "item" }])", data, {}, {.block_size = 64})) ==
              fmt::format("control-character@{}", bad + 2));
    }
}

} // namespace rowcall::test

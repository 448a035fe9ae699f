#include "util/key_map.hpp"

#include "support/catch.hpp"

namespace rowcall {

TEST_CASE("compare_bytes orders texts as string_view does", "[util]") {
    for (std::size_t size = 1; size < 20; ++size) {
        const std::string text(size, 'm');
        CHECK(compare_bytes(text, text) == 0);
        CHECK(compare_bytes(text, text + 'a') < 0);
        for (std::size_t index = 0; index < size; ++index) {
            std::string higher = text.substr(0, index) + '\xF0';
            higher.resize(size, 'a');
            CHECK(compare_bytes(text, higher) < 0);
            CHECK(compare_bytes(higher, text) > 0);
        }
    }
}

TEST_CASE("a map of ascending keys needs hashes only after a key out of order", "[util]") {
    KeyMap<int> map{LikelyAscending()};
    CHECK(map.insert({"b", 0}, 1).second);
    CHECK(map.insert({"c", 0}, 2).second);
    CHECK_FALSE(map.needs_hashes());
    CHECK(map.insert({"b", 0}, 3).first == 1);
    CHECK(map.needs_hashes());
    CHECK(map.insert(hash_key("c"), 4).first == 2);
    CHECK(map.size() == 2);
}

} // namespace rowcall

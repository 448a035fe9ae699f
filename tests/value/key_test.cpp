#include "value/key.hpp"

#include "support/catch.hpp"
#include "util/key_map.hpp"

namespace rowcall {
namespace {

template <class... Parts>
std::string key_from(const Parts&... parts) {
    ByteBuffer key;
    (append_key(key, parts), ...);
    return std::string(key.view());
}

} // namespace

TEST_CASE("keys are equal just for equal values", "[value]") {
    CHECK(key_from(Decimal{150, 2}) == key_from(Decimal{15, 1}));
    CHECK(key_from(Decimal{15}) != key_from(Decimal{15, 1}));
    CHECK(key_from(Decimal{15}) != key_from(Decimal{-15}));
    CHECK(key_from(Decimal{1}) != key_from(Decimal{(Int128{1} << 64) + 1}));
    CHECK(key_from("caf\u00E9") == key_from("cafe\u0301"));
    CHECK(key_from("a") != key_from("A"));
    CHECK(key_from("ab", "c") != key_from("a", "bc"));
}

TEST_CASE("a joined key comes apart again", "[value]") {
    const std::string long_text(70'000, 'x');
    const std::string key = key_from(long_text, Decimal{-15, 1}, "z");
    std::string_view rest = key;
    CHECK((consume_key_part(rest).text == long_text));
    CHECK(consume_key_part(rest).number.value_or(Decimal{}).to_string() == "-1.5");
    CHECK((consume_key_part(rest).text == "z"));
    CHECK(rest.empty());
}

TEST_CASE("a key table keeps its keys, in order, as it grows", "[value]") {
    constexpr int count = 20'000;
    KeyMap<int> table;
    for (int i = 0; i < 2 * count; ++i) {
        table.insert(hash_key(std::to_string(i % count)), i);
    }
    int in_place = 0;
    table.for_each([&](std::string_view key, int payload) {
        in_place += payload == in_place && key == std::to_string(payload) ? 1 : 0;
    });
    CHECK(table.size() == count);
    CHECK(in_place == count);
    CHECK(table.find(hash_key("-1")) == nullptr);
}

TEST_CASE("a key table never goes by the hash alone", "[value]") {
    KeyMap<int> table;
    for (int i = 0; i < 600; ++i) { // all want the last slot
        REQUIRE(table.insert({std::to_string(i), UINT32_MAX}, i).second);
    }
    CHECK(table.insert({"345", UINT32_MAX}, 0).first == 345);
    CHECK(table.find({"600", UINT32_MAX}) == nullptr);
}

} // namespace rowcall

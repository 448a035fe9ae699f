#include "support/catch.hpp"
#include "value/digits.hpp"

namespace rowcall {

TEST_CASE("decimal arithmetic is exact", "[value]") {
    CHECK((Decimal{1, 1} + Decimal{2, 1}).to_string() == "0.3");
    CHECK((Decimal{1} - Decimal{1005, 3}).to_string() == "-0.005");
    CHECK((Decimal{-15, 1} * Decimal{333, 2}).to_string() == "-4.995");
    CHECK(Decimal{-123'456'750, 2}.to_grouped_string() == "-1,234,567.50");
    CHECK(Decimal{1500, 3}.reduce_scale().to_string() == "1.5");
    CHECK(Decimal{15, 1}.widen(3).to_string() == "1.500");
    CHECK(round_decimal({-125, 2}, 1).to_string() == "-1.3");
    CHECK(round_decimal({124, 2}, 1).to_string() == "1.2");
}

TEST_CASE("decimals compare by value, even where their scales cannot be aligned", "[value]") {
    CHECK((Decimal{150, 2} == Decimal{15, 1}));
    CHECK((Decimal{-2} < Decimal{-199, 2}));
    CHECK((Decimal{powers_of_ten[37]} > Decimal{1, 30}));
    CHECK((Decimal{-powers_of_ten[37]} < Decimal{-1, 30}));
}

TEST_CASE("an overflow stays one through all further arithmetic", "[value]") {
    const Decimal huge{powers_of_ten[38]};
    for (const Decimal& lost :
         {huge + huge, -huge - huge, huge * Decimal{2}, huge + Decimal{1, 1}, huge.widen(1)}) {
        CHECK(lost.overflowed());
        CHECK_FALSE(lost.is_zero());
        CHECK((lost - huge).overflowed());
        CHECK((lost + -lost).overflowed());
        CHECK((lost * Decimal{0}).overflowed());
        CHECK(lost.abs().reduce_scale().widen(2).overflowed());
        CHECK((lost > huge));
    }
}

} // namespace rowcall

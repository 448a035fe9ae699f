#include "rowcall/decimal.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "util/byte_buffer.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::string_view overflow_text = "(too large to hold)";

Decimal product(Int128 a, Int128 b, int scale) {
    Int128 units = 0;
    // The sum with zero turns the most negative integer into an overflow.
    return __builtin_mul_overflow(a, b, &units) ? Decimal::overflow()
                                                : Decimal{units, scale} + Decimal{0, scale};
}

} // namespace

Decimal Decimal::widen(int decimals) const {
    if (overflowed() || decimals <= scale) {
        return *this;
    }
    if (units == 0) {
        return {0, decimals};
    }
    const auto shift = static_cast<std::size_t>(decimals - scale);
    return shift < powers_of_ten.size() ? product(units, powers_of_ten[shift], decimals)
                                        : overflow();
}

Decimal Decimal::reduce_scale() const {
    const auto reduce = [this](auto digits) {
        int decimals = scale;
        for (; decimals > 0 && digits % 10 == 0; --decimals) {
            digits /= 10;
        }
        return Decimal{digits, decimals};
    };
    const auto narrow = static_cast<std::int64_t>(units); // divides many times faster
    return narrow == units ? reduce(narrow) : reduce(units);
}

Decimal add_unaligned(Decimal a, Decimal b) {
    const Decimal left = a.widen(b.scale);
    const Decimal right = b.widen(a.scale);
    return left.overflowed() || right.overflowed() ? Decimal::overflow() : left + right;
}

std::weak_ordering compare_unaligned(Decimal a, Decimal b) {
    if (a.overflowed() || b.overflowed()) {
        return b.scale <=> a.scale;
    }
    const Decimal left = a.widen(b.scale);
    const Decimal right = b.widen(a.scale);
    // A side that cannot be widened is the larger in size, so its sign decides.
    if (left.overflowed()) {
        return a.units <=> 0;
    }
    return right.overflowed() ? 0 <=> b.units : left.units <=> right.units;
}

Decimal operator*(const Decimal& a, const Decimal& b) {
    return a.overflowed() || b.overflowed() ? Decimal::overflow()
                                            : product(a.units, b.units, a.scale + b.scale);
}

Decimal round_decimal(const Decimal& number, int decimals) {
    if (number.scale <= decimals) {
        return number;
    }
    const auto shift = static_cast<std::size_t>(number.scale - decimals);
    if (shift >= powers_of_ten.size()) {
        return {0, decimals};
    }
    const Int128 step = powers_of_ten[shift];
    const Int128 size = number.abs().units;
    const Int128 steps = size / step + (size % step >= step / 2 ? 1 : 0);
    return {number.units < 0 ? -steps : steps, decimals};
}

template <class Text>
void append_plain(Text& out, const Decimal& number) {
    if (number.overflowed()) {
        out += overflow_text;
        return;
    }
    const Int128 size = number.abs().units;
    const fmt::format_int narrow(static_cast<std::uint64_t>(size));
    const std::string wide = size > UINT64_MAX ? fmt::format("{}", size) : std::string();
    const std::string_view digits =
        wide.empty() ? std::string_view(narrow.data(), narrow.size()) : wide;
    const auto decimals = static_cast<std::size_t>(number.scale);
    const std::size_t whole = digits.size() - std::min(digits.size(), decimals);
    if (number.units < 0) {
        out += '-';
    }
    out += whole == 0 ? "0" : digits.substr(0, whole);
    if (decimals > 0) {
        out += '.';
        for (std::size_t index = digits.size(); index < decimals; ++index) {
            out += '0';
        }
        out += digits.substr(whole);
    }
}

template void append_plain(std::string&, const Decimal&);
template void append_plain(ByteBuffer&, const Decimal&);

std::string Decimal::to_string() const {
    std::string text;
    append_plain(text, *this);
    return text;
}

std::string Decimal::to_grouped_string() const {
    std::string text = to_string();
    const std::size_t first = units < 0 ? 1 : 0;
    for (std::size_t at = std::min(text.find('.'), text.size()); !overflowed() && at > first + 3;) {
        at -= 3;
        text.insert(at, 1, ',');
    }
    return text;
}

} // namespace rowcall

#pragma once

#include <compare>
#include <string>

namespace rowcall {

using Int128 = __int128_t;

/// An exact number: units / 10^scale. A result that does not fit becomes `overflow()` and stays
/// so through all further arithmetic, so a long sum needs one test, at its end.
struct Decimal {
    Int128 units = 0;
    int scale = 0;

    static constexpr Decimal overflow() { return {0, -1}; }
    bool overflowed() const { return scale < 0; }
    bool is_zero() const { return units == 0 && !overflowed(); }

    /// The same number with at least this many decimals.
    Decimal widen(int decimals) const;
    /// The same number without trailing zeros.
    Decimal reduce_scale() const;
    Decimal abs() const { return {units < 0 ? -units : units, scale}; }

    /// "-1234.50"
    std::string to_string() const;
    /// "-1,234.50"
    std::string to_grouped_string() const;
};

// By value, so that the usual case can keep its numbers in registers.
Decimal add_unaligned(Decimal a, Decimal b);
std::weak_ordering compare_unaligned(Decimal a, Decimal b);
Decimal operator*(const Decimal& a, const Decimal& b);

inline Decimal operator-(const Decimal& a) {
    return {-a.units, a.scale};
}

inline Decimal operator+(const Decimal& a, const Decimal& b) {
    if (a.scale != b.scale) {
        return add_unaligned(a, b);
    }
    Int128 sum = 0;
    Int128 negated = 0; // the most negative integer has no opposite, so it overflows too
    if (__builtin_add_overflow(a.units, b.units, &sum) ||
        __builtin_sub_overflow(0, sum, &negated)) {
        return Decimal::overflow();
    }
    return {sum, a.scale};
}

inline Decimal operator-(const Decimal& a, const Decimal& b) {
    return a + -b;
}

inline Decimal& operator+=(Decimal& a, const Decimal& b) {
    return a = a + b;
}

/// By value: 1.50 equals 1.5. An overflow is greater than every number.
inline std::weak_ordering operator<=>(const Decimal& a, const Decimal& b) {
    return a.scale == b.scale ? a.units <=> b.units : compare_unaligned(a, b);
}

inline bool operator==(const Decimal& a, const Decimal& b) {
    return std::is_eq(a <=> b);
}

} // namespace rowcall

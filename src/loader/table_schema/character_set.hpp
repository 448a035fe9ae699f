#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowcall {

/// A set of Unicode code points.
class CharacterSet {
public:
    /// The first and last code point, inclusive.
    using Range = std::pair<std::int32_t, std::int32_t>;

    CharacterSet() = default;
    CharacterSet(std::initializer_list<Range> ranges);

    /// Returns the general category (`L`, `Nd`) or block (`IsGreek`) called `name`, if known.
    static std::optional<CharacterSet> find_property(std::string_view name);

    void add(const CharacterSet& other);
    void remove(const CharacterSet& other);
    CharacterSet make_complement() const;

    /// Returns the set as a character class in RE2's syntax.
    std::string format_class() const;

private:
    std::vector<Range> ranges_; ///< sorted, disjoint and not adjacent
};

} // namespace rowcall

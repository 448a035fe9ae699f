#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// The second count. It receives the text before the main reader does, and shares no code with it.
// Blocks arrive from any thread, in any order.

namespace rowcall {

/// The figures on which the two readers must agree.
struct LineTally {
    std::uint64_t line_count = 0;
    std::uint64_t empty_line_count = 0;
};

class IndependentCounter {
public:
    virtual ~IndependentCounter() = default;

    virtual void add(std::uint64_t block, std::string_view text) = 0;
    /// Call after the last block, with the delimiter if the format has one.
    virtual LineTally get_tally(std::optional<char> delimiter) const = 0;
};

/// Counts the lines of CSV text with fast-cpp-csv-parser's LineReader. A line is empty if it has
/// only the delimiter, `"`, `=`, spaces, tabs, and the bytes of no-break spaces and byte order
/// marks.
std::unique_ptr<IndependentCounter> make_text_line_counter();
/// Counts the row elements of a sheet's XML by their tags. A row is empty if it has no element for
/// a value or a formula.
std::unique_ptr<IndependentCounter> make_sheet_row_counter();

/// Throws an Error unless the tallies of the two readers are equal.
void verify_line_count(const std::string& file, LineTally first, LineTally second);

} // namespace rowcall

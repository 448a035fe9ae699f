#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "rowcall/finding.hpp"

namespace rowcall {

/// The smallest input that shows a code. The tests run every one.
struct Example {
    std::string_view schema;
    /// CSV. In a workbook, a line such as `[March]` starts a sheet, `19%` is a percentage,
    /// and `(merged)` is merged with the cell above.
    std::string_view data;
    /// The content of other.csv: a master list, the baseline, or the next file of a series.
    std::string_view other;
};

/// How the rest of the program treats a code.
struct CodeProperties {
    /// A single finding is worded "the file is empty", not "1 file is empty".
    bool uses_definite_article = false;
    /// Each finding has an amount of its own. Otherwise the amount is the row's, and counts once
    /// for all findings of a group in that row.
    bool has_own_amount = false;
    /// The cell's text is not a value of its column's type.
    bool is_parse_failure = false;
    /// Only `check --series` reports it.
    bool needs_series = false;
};

/// All that rowcall says about a code.
struct CodeEntry {
    FindingCode code;
    std::string_view name;
    /// Follows a count. `[one|many]` depends on that count, and `{}` is what was expected.
    std::string_view statement;
    std::string_view meaning;
    std::string_view remedy;
    Example example;
    /// What to change in the file, for a reader who does not know that there is a schema.
    std::string_view sender_advice;
    CodeProperties properties;
};

std::span<const CodeEntry> get_catalogue();
const CodeEntry& get_entry(FindingCode code);

/// "76 cells are not a date in yyyy-mm-dd"
std::string format_statement(FindingCode code, std::uint64_t count, std::string_view expected);
/// "The cell is not a date in yyyy-mm-dd."
std::string format_sentence(FindingCode code, std::string_view expected);

} // namespace rowcall

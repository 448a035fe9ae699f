#pragma once

#include <string>
#include <vector>

#include "rowcall/result.hpp"
#include "util/buffered_writer.hpp"

namespace rowcall {

/// A table of printable text, whose first row is its heading.
struct TextTable {
    std::size_t text_columns = 1; ///< the remaining columns hold figures
    std::vector<std::vector<std::string>> rows;

    bool has_rows() const { return rows.size() > 1; }
    /// The heading and the rows in aligned columns; empty unless `has_rows`.
    std::vector<std::string> format_lines() const;
    /// Prints an empty line and `format_lines`, if there are any.
    void print(BufferedWriter& out) const;
};

/// The most groups that a text or HTML table lists.
constexpr std::size_t max_listed_group_count = 200;

TextTable make_cause_table(const Result& result);
/// The first title and footer lines of each file, with a count of the others.
TextTable make_excluded_line_table(const Result& result);
/// Periods and balances, totals, currencies, rules, tallies and conversion sums. Each table has
/// rows.
std::vector<TextTable> make_figure_tables(const Result& result);
TextTable make_audit_table(const Audit& audit);
/// What a format without tables adds to its verdict: the period, balances, currencies, conversion
/// sums, schema, version and audit record.
std::vector<std::string> format_evidence_lines(const Result& result);

} // namespace rowcall

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rowcall/decimal.hpp"

namespace rowcall {

/// What is wrong. `rowcall explain` describes each.
enum class FindingCode : std::uint8_t {
    // The file
    empty_file,
    not_a_table,
    too_large,
    cut_off,
    too_few_rows,
    too_many_rows,
    bad_file_name,
    wrong_delimiter,
    ambiguous_sheet,
    missing_sheet,
    bad_layout,
    // The header
    missing_column,
    duplicate_column,
    extra_column,
    // Rows
    field_count,
    stray_quote,
    bare_quote,
    repeated_header,
    row_outside_table,
    skipped_row,
    total_row,
    sample_row,
    // Cells
    bad_encoding,
    missing_value,
    bad_date,
    bad_number,
    bad_boolean,
    bad_identifier,
    out_of_range,
    not_allowed,
    unknown_code,
    bad_pattern,
    bad_length,
    padded,
    line_break,
    spreadsheet_error,
    mangled_id,
    control_character,
    formula_text,
    garbled_text,
    merged_cells,
    mixed_format,
    mixed_currency,
    ambiguous_dates,
    // Rules
    total_mismatch,
    missing_total,
    unbalanced,
    running_balance,
    variance,
    new_key,
    vanished_key,
    duplicate_key,
    one_of,
    formula,
    out_of_order,
    sequence_gap,
    not_constant,
    together,
    duplicate_file,
    period_overlap,
    period_gap,
    not_checked,
};

enum class Severity : std::uint8_t { error, warning };

/// "bad-date"
std::string_view get_name(FindingCode code);
/// "error" or "warning"
std::string_view get_name(Severity severity);

/// The findings that share a code and a column, or a code and a rule.
struct FindingGroup {
    FindingCode code{};
    Severity severity{};
    std::optional<std::string> column;
    std::optional<std::string> rule;
    std::uint64_t count = 0;
    std::uint64_t listed = 0;      ///< fewer than `count` if `max_findings` applies
    std::optional<Decimal> impact; ///< the amount affected, where it can be known
    std::string message;           ///< about all of them
    std::string message_of_one;    ///< for a finding that has no detail of its own
    /// In place of `impact` if amounts have a currency: each currency code with its amount.
    std::vector<std::pair<std::string, Decimal>> impact_by_currency;
    std::string hint; ///< lines that say how to fix it
    std::size_t id = 0;
};

/// One finding. Its texts are valid only during the call that receives it.
struct Finding {
    const FindingGroup* cause = nullptr;
    std::uint64_t row = 0;  ///< as a spreadsheet counts; 0 if it has none
    std::uint64_t line = 0; ///< as an editor counts; 0 if it has none
    std::optional<std::size_t> field;
    std::optional<std::string_view> column;
    std::optional<std::string_view> value; ///< as written, so perhaps not valid UTF-8
    std::string_view detail;
    /// In a series: the file's index in `Result::files`, and its name. A finding about the series
    /// as a whole, such as a control total, has neither.
    std::optional<std::size_t> file_index;
    std::optional<std::string_view> file;

    std::string_view message() const { return detail.empty() ? cause->message_of_one : detail; }
    /// "A1338", or empty if it is not about one cell.
    std::string cell() const;
};

} // namespace rowcall

// Hints about cells that are in the wrong column.
#include <algorithm>

#include <fmt/format.h>

#include "hints/hints.hpp"
#include "value/common_formats.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// The first amount of a row with too many `cells` that reads as a number together with the next.
std::optional<std::string> find_split_amount(const RowSamples::Cells& cells, const Hint& hint) {
    const auto columns = hint.sources().facts.header->map_fields_to_columns();
    for (std::size_t field = 0;
         field < columns.size() && field + 1 < cells.size() && cells.size() > columns.size();
         ++field) {
        const std::string& rest = cells[field + 1];
        const auto column = columns[field];
        if (column && is_amount(hint.schema().columns[*column].type()) && !cells[field].empty() &&
            is_digit(cells[field].back()) && !rest.empty() && is_digit(rest.front())) {
            std::string whole = fmt::format("{},{}", cells[field], rest);
            if (std::ranges::any_of(with_common_separators({}), [&](const NumberFormat& format) {
                    return parse_number(whole, format).has_value();
                })) {
                return whole;
            }
        }
    }
    return std::nullopt;
}

void describe_split_amount(Hint& hint, const std::string& amount) {
    const bool is_decimal = parse_number(amount, {.decimal = ",", .grouping = "."}).has_value();
    const bool is_grouped = !is_decimal || parse_number(amount, {.grouping = ","}).has_value();
    hint.add_line(fmt::format(
        "{} seems to be one amount, split in two by {}{}{}. Export with semicolons or with "
        "quoted cells, and put this in the column's schema:",
        amount, is_decimal ? "a decimal comma" : "", is_decimal && is_grouped ? " or " : "",
        is_grouped ? "a thousands comma" : ""));
    if (is_decimal) {
        hint.add_schema_line(R"(decimal = ",")");
    }
    if (is_grouped) {
        hint.add_schema_line(is_decimal ? R"(# or: grouping = ",")" : R"(grouping = ",")");
    }
}

} // namespace

void hint_shifted_columns(Hint& hint) {
    const HintSources& sources = hint.sources();
    const auto fields = sources.facts.shifted_columns->get_fitting_fields(hint.cause().id);
    if (!fields.empty() && 2 * hint.cause().count >= sources.result.rows.in_file) {
        hint.add_line(
            fmt::format("The cells in column {} would fit here. The headers may be out of step "
                        "with their data, as when a column is added without its header.",
                        format_column_letters(fields.front())));
    }
}

void hint_split_amounts(Hint& hint) {
    if (hint.sources().result.layout.delimiter != ',') {
        return;
    }
    if (hint.column() != nullptr) { // the check has already joined the two cells
        describe_split_amount(hint, hint.sample().front());
        return;
    }
    for (const RowSamples::Cells& cells : hint.get_row_samples().rows) {
        if (const auto amount = find_split_amount(cells, hint)) {
            describe_split_amount(hint, *amount);
            return;
        }
    }
}

} // namespace rowcall

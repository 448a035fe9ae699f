#include "rules/builtin/other_sheets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rules/builtin/line_evidence.hpp"
#include "schema/toml_lines.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/total_words.hpp"

namespace rowcall {
namespace {

/// Whether a column with this heading holds codes, so that its whole numbers are no amounts.
bool is_code_heading(std::string_view heading) {
    constexpr std::string_view code_words[] = {" code ", " account ", " number ", " no ",    " nr ",
                                               " id ",   " konto ",   " compte ", " cuenta "};
    const std::string words = ' ' + normalize_words(heading) + ' ';
    return std::ranges::any_of(code_words,
                               [&](std::string_view word) { return words.contains(word); });
}

/// Reads the rows of one sheet in order, and recognises those that belong to the table.
class SheetInspector {
public:
    SheetInspector(const TableReader& table, const HeaderMatcher& matcher, bool is_hidden)
        : table_(table),
          matcher_(matcher),
          is_hidden_(is_hidden),
          has_dates_(table.shape.has_column(is_date)),
          has_amounts_(table.shape.has_column(is_amount)) {}

    bool is_table_row(const Row& row) {
        const std::vector<Cell> cells = row.cells();
        const LineProfile profile(cells);
        if (header_match_ == HeaderMatch::complete || fits_columns(cells, profile) ||
            has_table_values(profile)) {
            return true;
        }
        if (row.number <= header_search_lines) {
            note_heading(row, profile);
        }
        return false;
    }

private:
    enum class HeaderMatch : std::uint8_t { none, partial, complete };

    void note_heading(const Row& row, const LineProfile& profile) {
        const std::size_t name_count = matcher_.count_names(row);
        const bool has_most_names = 2 * name_count > table_.header.found;
        if (has_most_names && name_count >= table_.header.required_found) {
            header_match_ = HeaderMatch::complete;
        } else if (has_most_names) {
            header_match_ = HeaderMatch::partial;
        }
        const auto is_text = [](CommonValue value) { return value <= CommonValue::text; };
        if (row.fields >= is_code_field_.size() &&
            std::ranges::all_of(profile.get_values(), is_text)) {
            is_code_field_.resize(row.fields);
            for (std::size_t field = 0; field < row.fields; ++field) {
                is_code_field_[field] = is_code_heading(row.cell(field).text);
            }
        }
    }

    /// Whether `cells` are a row in the table's column order, which may start further right.
    bool fits_columns(std::span<const Cell> cells, const LineProfile& profile) const {
        // Any list fits a table of text. On a hidden sheet it is usually the source of a drop-down.
        if (is_hidden_ && !table_.shape.has_column(is_date) &&
            !table_.shape.has_column(is_number)) {
            return false;
        }
        const std::size_t first = get_first_filled_field(profile);
        for (std::size_t offset = first - std::min(first, table_.shape.width()); offset <= first;
             ++offset) {
            if (table_.shape.fits_types(cells.subspan(offset))) {
                return true;
            }
        }
        return false;
    }

    /// Whether the line has the table's kinds of value, in any columns and formats.
    bool has_table_values(const LineProfile& profile) {
        const bool has_date = profile.has_value(CommonValue::date);
        const bool has_decimals = profile.has_value(CommonValue::decimal_number);
        const bool is_under_header = header_match_ == HeaderMatch::partial;
        if (has_dates_ && has_amounts_) {
            // A single line with a whole number is usually a caption, such as a page count.
            return has_date &&
                   (has_decimals || (has_whole_amount(profile) &&
                                     (is_under_header || ++whole_amount_line_count_ > 1)));
        }
        const bool is_table_line =
            is_under_header ||
            (table_.shape.width() > 1 && profile.count_filled_cells() == table_.shape.width() &&
             !is_hidden_);
        return is_table_line &&
               ((has_dates_ && has_date) ||
                (has_amounts_ && (has_decimals || (is_under_header && has_whole_amount(profile)))));
    }

    /// A whole number that starts the line is taken for a code, as in a list of accounts.
    bool has_whole_amount(const LineProfile& profile) const {
        const auto values = profile.get_values();
        const std::size_t first =
            header_match_ == HeaderMatch::partial ? 0 : get_first_filled_field(profile) + 1;
        for (std::size_t field = first; field < values.size(); ++field) {
            if (values[field] == CommonValue::whole_number &&
                (field >= is_code_field_.size() || !is_code_field_[field])) {
                return true;
            }
        }
        return false;
    }

    static std::size_t get_first_filled_field(const LineProfile& profile) {
        const auto values = profile.get_values();
        const auto is_filled = [](CommonValue value) { return value != CommonValue::empty; };
        return static_cast<std::size_t>(std::ranges::find_if(values, is_filled) - values.begin());
    }

    const TableReader& table_;
    const HeaderMatcher& matcher_;
    bool is_hidden_;
    bool has_dates_;
    bool has_amounts_;
    HeaderMatch header_match_ = HeaderMatch::none;
    std::vector<bool> is_code_field_;
    std::uint64_t whole_amount_line_count_ = 0;
};

} // namespace

PendingFindings find_rows_on_other_sheets(const TableReader& table, const Schema& schema) {
    PendingFindings findings;
    if (schema.file.sheet || table.header.found == 0) {
        return findings;
    }
    const HeaderMatcher matcher(schema);
    for (const OtherSheet& sheet : table.other_sheets) {
        if (schema.file.ignores_sheet(sheet.name)) {
            continue;
        }
        SheetInspector inspector(table, matcher, sheet.is_hidden);
        sheet.for_each_row([&](const Row& row) {
            if (!inspector.is_table_row(row)) {
                return true;
            }
            findings.push_back(
                {.code = FindingCode::row_outside_table,
                 .value = row.get_raw_text(),
                 .detail = fmt::format(
                     "Row {} of the {}sheet {} reads as a row of this table. If that sheet is not "
                     "data, name the one that is with --sheet {}, or put {} under [file].",
                     row.number, sheet.is_hidden ? "hidden " : "", quote_text(sheet.name),
                     quote_text(table.layout.sheet.value_or("")),
                     format_toml_list("ignore_sheets", {&sheet.name, 1}))});
            return false;
        });
    }
    return findings;
}

} // namespace rowcall

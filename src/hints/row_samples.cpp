#include "hints/row_samples.hpp"

#include <algorithm>
#include <ranges>

#include "finding/catalogue.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_sampled_text_size = 200;

/// Whether `row` is one piece of prose, such as "Posted transactions" or "Page 2 of 3". A row that
/// was cut off, or that has another delimiter, is not.
bool is_section_heading(const Row& row) {
    for (std::size_t field = 1; field < row.fields; ++field) {
        if (!trim(row.cell(field).text).empty()) {
            return false;
        }
    }
    const std::string_view text = row.fields == 0 ? "" : trim(row.cell(0).text);
    const auto is_inside_number = [](const auto& bytes) {
        return is_digit(bytes[0]) && (bytes[1] == '.' || bytes[1] == ',') && is_digit(bytes[2]);
    };
    bool has_decimals = false;
    for (std::size_t offset = 0; offset + 2 < text.size(); ++offset) {
        has_decimals = has_decimals || is_inside_number(text.substr(offset, 3));
    }
    return !text.empty() && text.size() <= max_sampled_text_size && !is_digit(text.front()) &&
           !has_decimals && !row.unterminated && !text.contains(';') && !text.contains('|') &&
           !text.contains('\t') && is_valid_utf8(text) && !has_control_character(text);
}

} // namespace

const Row* find_data_row(const Batch& batch, std::uint64_t number) {
    const auto found = std::ranges::lower_bound(batch.rows, number, {}, &Row::number);
    return found != batch.rows.end() && found->number == number ? &*found : nullptr;
}

void RowSamples::add_batch(const Batch& batch) {
    for (const Row& row : batch.rows | std::views::take(max_count - data_lines_.size())) {
        data_lines_.push_back(row.get_raw_text().substr(0, 10 * max_sampled_text_size));
    }
    for (const Row& line : batch.non_data_rows) {
        if (fits_table_.size() < max_count &&
            (line.kind == RowKind::title || line.kind == RowKind::trailer)) {
            fits_table_.emplace(line.number,
                                line.hides_row || table_.shape.fits_types(line.cells()));
        }
    }
}

void RowSamples::add_finding(std::size_t group_id, const PendingFinding& finding,
                             const Batch& batch) {
    const Row* const row =
        finding.rule == PendingFinding::none ? find_data_row(batch, finding.row) : nullptr;
    if (row == nullptr) {
        return;
    }
    const bool is_about_row =
        finding.code == FindingCode::field_count || finding.code == FindingCode::repeated_header;
    // In a table of two columns, a padded line of text is as likely a row that lacks its value.
    const bool may_be_heading =
        finding.code == FindingCode::field_count ||
        get_entry(finding.code).properties.is_parse_failure ||
        (finding.code == FindingCode::missing_value && table_.shape.width() > 2);
    if (may_be_heading && table_.shape.width() > 1 && is_section_heading(*row)) {
        groups_[group_id].headings.emplace_back(trim(row->cell(0).text));
    } else if (is_about_row) {
        Cells& cells = groups_[group_id].rows.emplace_back();
        for (const Cell& cell : row->cells()) {
            cells.emplace_back(trim(cell.text).substr(0, max_sampled_text_size));
        }
    }
}

const RowSamples::Group& RowSamples::get_group(std::size_t group_id) const {
    static const Group empty_group;
    const auto found = groups_.find(group_id);
    return found == groups_.end() ? empty_group : found->second;
}

bool RowSamples::is_foreign_line(std::uint64_t number) const {
    const auto found = fits_table_.find(number);
    return found != fits_table_.end() && !found->second;
}

} // namespace rowcall

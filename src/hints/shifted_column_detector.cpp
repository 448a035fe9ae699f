#include "hints/shifted_column_detector.hpp"

#include <algorithm>

namespace rowcall {

/// The nearby fields that are not expected to hold this column's kind of value anyway.
std::vector<std::size_t> ShiftedColumnDetector::find_neighbour_fields(const Column& column,
                                                                      std::size_t field,
                                                                      std::size_t fields) const {
    constexpr std::size_t reach = 16;
    std::vector<std::size_t> found;
    for (std::size_t distance = 1; distance <= reach; ++distance) {
        for (const std::size_t other : {field - distance, field + distance}) {
            const Column* owner = other < columns_.size() && columns_[other]
                                      ? &schema_.columns[*columns_[other]]
                                      : nullptr;
            const bool is_alike = owner != nullptr && column.type() != Type::text &&
                                  (owner->type() == column.type() ||
                                   (is_number(owner->type()) && is_number(column.type())));
            if (other < fields && !is_alike) {
                found.push_back(other);
            }
        }
    }
    return found;
}

void ShiftedColumnDetector::add_finding(std::size_t cause, const PendingFinding& finding,
                                        const Batch& batch, ColumnConverter& reader) {
    constexpr FindingCode misfits[] = {FindingCode::bad_date,     FindingCode::bad_number,
                                       FindingCode::bad_boolean,  FindingCode::not_allowed,
                                       FindingCode::unknown_code, FindingCode::bad_pattern};
    if (finding.rule != PendingFinding::none || !std::ranges::contains(misfits, finding.code)) {
        return;
    }
    const Row& row = *std::ranges::lower_bound(batch.rows, finding.row, {}, &Row::number);
    const auto column = static_cast<ColumnIndex>(finding.column);
    const auto [fitting, is_new] = fitting_.try_emplace(cause);
    if (is_new) {
        fitting->second = find_neighbour_fields(
            schema_.columns[column], static_cast<std::size_t>(finding.field), row.fields);
    }
    std::erase_if(fitting->second, [&](std::size_t field) {
        return field >= row.fields ||
               reader.get_validator(column).validate(row.cell(field)).state != CellState::valid;
    });
}

std::vector<std::size_t> ShiftedColumnDetector::get_fitting_fields(std::size_t cause) const {
    const auto found = fitting_.find(cause);
    return found == fitting_.end() ? std::vector<std::size_t>() : found->second;
}

} // namespace rowcall

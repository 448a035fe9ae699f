#pragma once

#include <map>
#include <vector>

#include "convert/column_converter.hpp"

namespace rowcall {

/// How many of a group's findings the costlier hints examine.
constexpr std::uint64_t hint_sample_size = 1000;

/// Looks, beside each bad cell, for a field whose cells would fit instead: headers out of step.
class ShiftedColumnDetector {
public:
    ShiftedColumnDetector(const Schema& schema, const Header& header)
        : schema_(schema), columns_(header.map_fields_to_columns()) {}

    /// Call with a group's findings in order.
    void add_finding(std::size_t cause, const PendingFinding& finding, const Batch& batch,
                     ColumnConverter& reader);
    /// The fields that fit in every row seen, the nearest first.
    std::vector<std::size_t> get_fitting_fields(std::size_t cause) const;

private:
    std::vector<std::size_t> find_neighbour_fields(const Column& column, std::size_t field,
                                                   std::size_t fields) const;

    const Schema& schema_;
    std::vector<std::optional<ColumnIndex>> columns_;
    std::map<std::size_t, std::vector<std::size_t>> fitting_;
};

} // namespace rowcall

#include "engine/running_sums.hpp"

#include <algorithm>

#include "value/digits.hpp"

namespace rowcall {
namespace {

using Residue = RunningSums::Residue;

/// The cells of a `decimal` or `currency` column differ in scale, so all are widened to this one.
constexpr int common_scale = powers_of_ten.size() - 1;

Residue widen_residue(Int128 units, int scale) {
    const auto shift = static_cast<std::size_t>(std::clamp(common_scale - scale, 0, common_scale));
    return static_cast<Residue>(units) * static_cast<Residue>(powers_of_ten[shift]);
}

Residue make_residue(const Decimal& number, bool has_scale_by_cell) {
    return has_scale_by_cell ? widen_residue(number.units, number.scale)
                             : static_cast<Residue>(number.units);
}

/// Adds `get_value(row)` to `sum` for each row from `begin`, and stops at `end` or before a value
/// for which `is_start(sum - value)` holds.
template <class GetValue, class IsStart>
std::size_t accumulate_until(Residue& sum, std::size_t begin, std::size_t end, GetValue get_value,
                             IsStart is_start) {
    Residue local_sum = sum;
    for (; begin < end; ++begin) {
        const Residue value = get_value(begin);
        if (is_start(static_cast<std::uint64_t>(local_sum - value)) && value != 0) [[unlikely]] {
            break;
        }
        local_sum += value;
    }
    sum = local_sum;
    return begin;
}

} // namespace

RunningSums::RunningSums(const Schema& schema, const Header& header) : schema_(schema) {
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const Type type = schema.columns[index].type();
        if (const auto field = header.fields[index];
            field && is_number(type) && !schema.is_balance_column(index)) {
            columns_.push_back(
                {index, *field, type, type == Type::decimal || schema.columns[index].currency});
        }
    }
    current_.sums.resize(columns_.size());
    scanned_sums_.resize(columns_.size());
    starts_.fill(current_);
}

void RunningSums::load_values(const TypedBatch& rows, std::size_t index, Residues& values) const {
    values.clear();
    for (const SummedColumn& column : columns_) {
        values.push_back(
            make_residue(rows.columns[column.index].number(index), column.has_scale_by_cell));
    }
}

void RunningSums::parse_values(const Row& row, Residues& values) const {
    values.clear();
    for (const SummedColumn& column : columns_) {
        const auto value =
            read_value(trim(row.cell(column.field)), schema_.columns[column.index].format);
        values.push_back(value ? make_residue(value->number, column.has_scale_by_cell) : 0);
    }
}

void RunningSums::add_row(const Residues& values) {
    std::ranges::transform(current_.sums, values, current_.sums.begin(), std::plus());
    ++current_.row_count;
}

/// Sets `scanned_sums_[position]`. Only the low 64 bits are compared, so the caller must confirm a
/// match.
std::size_t RunningSums::scan_column(const ColumnArray& values, std::size_t position,
                                     std::size_t begin, std::size_t end) {
    std::array<std::uint64_t, 4> starts{};
    std::ranges::transform(starts_, starts.begin(), [&](const Checkpoint& start) {
        return static_cast<std::uint64_t>(start.sums[position]);
    });
    Residue& sum = scanned_sums_[position] = current_.sums[position];
    const auto scan = [&](auto get_value) {
        if ((starts[provisional_start] | starts[total_start] | starts[break_start]) == 0) {
            return accumulate_until(sum, begin, end, get_value,
                                    [](std::uint64_t start) { return start == 0; });
        }
        return accumulate_until(sum, begin, end, get_value, [&](std::uint64_t start) {
            return start == 0 || start == starts[provisional_start] ||
                   start == starts[total_start] || start == starts[break_start];
        });
    };
    const Int128* const units = values.units.data();
    if (values.type == Type::decimal) {
        return scan([&](std::size_t row) { return widen_residue(units[row], values.scales[row]); });
    }
    return scan([units](std::size_t row) { return static_cast<Residue>(units[row]); });
}

// A match in one column discards the scans of the columns before it. The step starts small and
// grows, so that the discarded work is proportional to the rows added.
std::size_t RunningSums::add_rows_until_match(const TypedBatch& rows, std::size_t begin,
                                              std::size_t end) {
    constexpr std::size_t growth_factor = 8;
    for (std::size_t step = 32; begin < end; step *= growth_factor) {
        const std::size_t limit = std::min(end, begin + step);
        std::size_t stop = limit;
        std::size_t stale_count = 0;
        for (std::size_t position = 0; position < columns_.size(); ++position) {
            const std::size_t reached =
                scan_column(rows.columns[columns_[position].index], position, begin, stop);
            stale_count = reached < stop ? position : stale_count;
            stop = reached;
        }
        for (std::size_t position = 0; position < stale_count; ++position) {
            scan_column(rows.columns[columns_[position].index], position, begin, stop);
        }
        current_.sums.swap(scanned_sums_);
        current_.row_count += stop - begin;
        begin = stop;
        if (stop < limit) {
            break;
        }
    }
    return begin;
}

void RunningSums::mark_break() {
    starts_[break_start] = current_;
}

void RunningSums::mark_total() {
    constexpr std::size_t max_outer_start_count = 16;
    outer_starts_.push_back(starts_[total_start]);
    if (outer_starts_.size() > max_outer_start_count) {
        outer_starts_.pop_front();
    }
    starts_[total_start] = current_;
    mark_break();
}

void RunningSums::mark_provisional_total(const Residues& values) {
    Checkpoint& start = starts_[provisional_start];
    std::ranges::transform(start.sums, values, start.sums.begin(), std::plus());
    ++start.row_count;
    mark_break();
}

} // namespace rowcall

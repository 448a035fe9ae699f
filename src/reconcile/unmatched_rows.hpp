#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "table/row.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

/// A row that one file has and the other lacks.
struct UnmatchedRow {
    std::uint64_t number = 0;
    std::string_view problem;  ///< why it could not be compared, if so
    std::string_view csv_line; ///< see RowFormatter
    std::string_view key;      ///< of all compared columns; empty if it has a problem
    std::string_view cells;    ///< packed
};

/// Appends a row's cells as written, in a form that `unpack_cells` reads.
void pack_cells(ByteBuffer& packed, const Row& row);
std::vector<std::string_view> unpack_cells(std::string_view packed);
/// Empty if the row has no such field.
std::string_view find_packed_cell(std::string_view packed, std::size_t field);

/// Any number of them, in little memory.
class UnmatchedRows {
public:
    /// Rows may come as a few ascending runs that are interleaved.
    void add(const UnmatchedRow& row);
    void remove(std::uint64_t number);

    std::uint64_t size() const { return size_; }
    /// In the order of their numbers. A row's texts are valid during its visit, in which it may be
    /// removed.
    void for_each(const std::function<void(const UnmatchedRow&)>& visit) const;

private:
    struct Run {
        RecordLog log;
        std::uint64_t last_number = 0;
    };

    std::unique_ptr<SpillStorage> spill_ = std::make_unique<SpillStorage>();
    std::vector<Run> runs_;
    std::vector<bool> is_removed_;
    std::uint64_t size_ = 0;
};

} // namespace rowcall

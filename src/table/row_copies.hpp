#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include "table/row.hpp"

namespace rowcall {

/// Rows that outlive their batch, with the memory that they point into.
class RowCopies {
public:
    std::vector<Row> rows;

    void add(const Row& row) {
        constexpr std::size_t initial_size = 16 << 10;
        if (!memory_) {
            memory_ = std::make_unique<std::pmr::monotonic_buffer_resource>(initial_size);
        }
        rows.push_back(copy_row(row, *memory_));
    }

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_;
};

} // namespace rowcall

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// Caches short valid cells. Dates, codes and markers repeat often, so this
/// makes every format and list fast without a second parser for any of them.
class CellCache {
public:
    /// Grows the table with the total of `cell_count`, so that a small file allocates little.
    void prepare_for(std::size_t cell_count);

    /// Stores the values of known cells, from `row` on. Returns the first row that is not known.
    std::size_t lookup(std::span<const Row> rows, std::size_t row, std::size_t field,
                       ColumnIndex cache_id, ColumnArray& values) const;
    void insert(Cell cell, ColumnIndex cache_id, Int128 value);

private:
    /// A cell's whole text, its kind and the column that validated it.
    struct Entry {
        WordPair text{};
        std::uint32_t rest = 0;
        std::int32_t value = 0;

        bool has_same_key(const Entry& other) const {
            return ((text.head ^ other.text.head) | (text.tail ^ other.text.tail) |
                    (rest ^ other.rest)) == 0;
        }
    };

    static Entry make_entry(Cell cell, ColumnIndex cache_id);
    /// An entry is at its home index or the next one.
    static std::size_t get_home_index(const Entry& entry, unsigned shift);

    std::vector<Entry> entries_;
    unsigned shift_ = 0;
    std::size_t total_cell_count_ = 0;
};

} // namespace rowcall

#include "convert/cell_cache.hpp"

#include <algorithm>

namespace rowcall {

inline CellCache::Entry CellCache::make_entry(Cell cell, ColumnIndex cache_id) {
    const std::size_t size = std::min(cell.text.size(), WordPair::capacity + 1);
    return {WordPair::load_ending_at(cell.text.data() + cell.text.size(),
                                     size - size / (WordPair::capacity + 1)),
            static_cast<std::uint32_t>(cache_id << 16 | static_cast<std::size_t>(cell.kind) << 8 |
                                       size)};
}

inline std::size_t CellCache::get_home_index(const Entry& entry, unsigned shift) {
    const std::uint64_t mixed =
        (entry.text.head + entry.rest) * 0x9E37'79B9'7F4A'7C15 ^ entry.text.tail;
    return (mixed ^ mixed >> 29) * 0xBF58'476D'1CE4'E5B9 >> shift;
}

void CellCache::prepare_for(std::size_t cell_count) {
    total_cell_count_ += cell_count;
    const unsigned bits = total_cell_count_ < 32'768 ? 8 : 13;
    if (entries_.size() < std::size_t{1} << bits) {
        entries_.assign((std::size_t{1} << bits) + 1, {});
        shift_ = 64 - bits;
    }
}

std::size_t CellCache::lookup(std::span<const Row> rows, std::size_t row, std::size_t field,
                              ColumnIndex cache_id, ColumnArray& values) const {
    const Entry* const entries = entries_.data();
    const unsigned shift = shift_;
    const auto run = [&](auto store_value) {
        for (; row < rows.size(); ++row) {
            const Cell cell = rows[row].cell(field);
            const Entry expected = make_entry(cell, cache_id);
            const Entry* found = entries + get_home_index(expected, shift);
            if (!found->has_same_key(expected)) [[unlikely]] {
                ++found;
                if (!found->has_same_key(expected)) {
                    break;
                }
            }
            store_value(cell, found->value);
        }
    };
    const std::size_t first = row;
    if (values.type == Type::text) {
        run([&, texts = values.texts.data()](Cell cell, std::int32_t) { texts[row] = cell.text; });
    } else {
        run([&, units = values.units.data()](Cell, std::int32_t value) { units[row] = value; });
    }
    std::fill(values.states.data() + first, values.states.data() + row, CellState::valid);
    return row;
}

void CellCache::insert(Cell cell, ColumnIndex cache_id, Int128 value) {
    Entry entry = make_entry(cell, cache_id);
    entry.value = static_cast<std::int32_t>(value);
    if (cell.text.size() <= WordPair::capacity && entry.value == value) {
        Entry* const home = &entries_[get_home_index(entry, shift_)];
        home[1] = home->rest != 0 ? home[0] : home[1];
        home[0] = entry;
    }
}

} // namespace rowcall

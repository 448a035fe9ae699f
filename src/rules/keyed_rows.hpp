#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "convert/typed_batch.hpp"
#include "util/key_map.hpp"

namespace rowcall {

/// The keys of a batch's rows. They are built and hashed in the parallel step, which leaves only
/// the map look-ups for the ordered step.
class KeyedRows {
public:
    /// Without `needs_hashes`, a key is hashed only once the map of `for_each` needs that.
    explicit KeyedRows(const TypedBatch& rows, bool needs_hashes = true)
        : rows_(rows), needs_hashes_(needs_hashes) {
        items_.reserve(rows.size());
        keys_.reserve_tail(rows.size() * typical_key_size);
    }

    /// Append the key here, then call `add`.
    ByteBuffer& key() { return keys_; }

    void add(RowView row) {
        Item& item = items_.emplace_back();
        item.end = keys_.size();
        item.row = static_cast<std::uint32_t>(row.index());
        item.is_condition_known = row.is_condition_known();
        // Reading bytes that were only just written stalls the processor, so hashing lags behind.
        if (needs_hashes_ && items_.size() > hash_lag) {
            hash_next();
        }
    }

    void add(RowView row, std::span<const ColumnIndex> columns) {
        row.append_key(keys_, columns);
        add(row);
    }

    /// Calls `visit(row, key)` for each, and prefetches the slots of the next keys in `map`.
    template <class Map, class Visit>
    void for_each(const Map& map, Visit visit) {
        std::size_t first = 0;
        for (; !needs_hashes_ && first < items_.size() && !map.needs_hashes(); ++first) {
            visit(RowView(rows_, items_[first].row, items_[first].is_condition_known),
                  HashedKey{get_key(first), 0});
        }
        for (hashed_count_ = std::max(hashed_count_, first); hashed_count_ < items_.size();) {
            hash_next();
        }
        constexpr std::size_t prefetch_distance = 24;
        for (std::size_t i = first; i < items_.size() + prefetch_distance; ++i) {
            if (i < items_.size()) {
                map.prefetch(items_[i].hash);
            }
            if (i >= first + prefetch_distance) {
                const Item& item = items_[i - prefetch_distance];
                visit(RowView(rows_, item.row, item.is_condition_known),
                      HashedKey{get_key(i - prefetch_distance), item.hash});
            }
        }
    }

    template <class Visit>
    void for_each(Visit visit) {
        struct NoMap {
            static void prefetch(std::uint32_t /*hash*/) {}
            static bool needs_hashes() { return true; }
        };
        for_each(NoMap(), visit);
    }

private:
    static constexpr std::size_t hash_lag = 8;
    static constexpr std::size_t typical_key_size = 16;
    struct Item {
        std::size_t end = 0;
        std::uint32_t hash = 0;
        std::uint32_t row = 0;
        bool is_condition_known = true;
    };

    std::string_view get_key(std::size_t index) const {
        const std::size_t begin = index == 0 ? 0 : items_[index - 1].end;
        return {keys_.view().data() + begin, items_[index].end - begin};
    }

    void hash_next() {
        items_[hashed_count_].hash = hash_key(get_key(hashed_count_)).hash;
        ++hashed_count_;
    }

    const TypedBatch& rows_;
    bool needs_hashes_;
    ByteBuffer keys_;
    std::vector<Item> items_;
    std::size_t hashed_count_ = 0;
};

} // namespace rowcall

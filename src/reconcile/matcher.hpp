#pragma once

#include <cstdint>
#include <vector>

#include "rules/keyed_rows.hpp"

namespace rowcall {

/// Matches one file's rows with equal rows of another, each at most once. Of equal rows, the
/// earlier are matched.
class Matcher {
public:
    /// Equal rows are identified by the number of the first of them. 0 means none.
    using Id = std::uint32_t;
    using RowIds = std::vector<std::pair<RowView, Id>>;

    /// Call for each batch of the first file, in order.
    void add(const TypedBatch& rows, KeyedRows& keyed);
    /// Looks up a batch of the second file. Threads may call it concurrently.
    RowIds find_ids(KeyedRows& keyed) const;
    /// Call for each batch of the second file, in order. Returns the rows that have no match.
    std::vector<RowView> match(const RowIds& row_ids);
    /// Call once, at the end. Returns the first file's rows that were not matched, by their number.
    /// Empty if there are none.
    std::vector<bool> extract_unmatched();

private:
    struct Entry {
        Id id;
        std::uint32_t unmatched; ///< of the rows whose Id is this row's number
    };

    Entry* entries() const { return reinterpret_cast<Entry*>(entries_.data()); }

    KeyMap<Id> ids_;
    platform::VirtualBuffer entries_{sizeof(Entry)}; ///< by row number
    std::size_t entry_count_ = 1;
};

} // namespace rowcall

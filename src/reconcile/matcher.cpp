#include "reconcile/matcher.hpp"

#include <new>

namespace rowcall {

void Matcher::add(const TypedBatch& rows, KeyedRows& keyed) {
    const std::uint64_t last_number = rows.size() == 0 ? 0 : rows.batch->rows.back().number;
    if (last_number > UINT32_MAX) {
        throw std::bad_alloc();
    }

    entry_count_ = std::max<std::size_t>(entry_count_, last_number + 1);
    entries_.reserve(entry_count_ * sizeof(Entry));
    keyed.for_each(ids_, [&](RowView row, HashedKey key) {
        const auto number = static_cast<Id>(row.source().number);
        const Id id = ids_.insert(key, number).first;
        entries()[number].id = id;
        ++entries()[id].unmatched;
    });
}

Matcher::RowIds Matcher::find_ids(KeyedRows& keyed) const {
    RowIds row_ids;
    keyed.for_each(ids_, [&](RowView row, HashedKey key) {
        const Id* id = ids_.find(key);
        row_ids.emplace_back(row, id != nullptr ? *id : 0);
    });
    return row_ids;
}

std::vector<RowView> Matcher::match(const RowIds& row_ids) {
    std::vector<RowView> unmatched_rows;
    for (const auto& [row, id] : row_ids) {
        if (entries()[id].unmatched > 0) {
            --entries()[id].unmatched;
        } else {
            unmatched_rows.push_back(row);
        }
    }
    return unmatched_rows;
}

std::vector<bool> Matcher::extract_unmatched() {
    std::vector<bool> is_unmatched;
    for (std::size_t number = entry_count_; number-- > 0;) {
        if (std::uint32_t& unmatched = entries()[entries()[number].id].unmatched; unmatched > 0) {
            is_unmatched.resize(entry_count_);
            is_unmatched[number] = true;
            --unmatched;
        }
    }
    return is_unmatched;
}

} // namespace rowcall

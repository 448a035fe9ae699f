#include "reconcile/changed_rows.hpp"

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <ranges>

#include "reconcile/input_table.hpp"

namespace rowcall {
namespace {

/// Sets `key` to the row's key cells. It is empty if the row has a problem, or they are blank.
void set_pairing_key(std::string& key, const UnmatchedRow& row,
                     const std::vector<std::size_t>& indexes) {
    key.clear();
    for (std::size_t position = 0; position < indexes.size() && !row.key.empty(); ++position) {
        std::string_view rest = row.key;
        for (std::size_t index = 0; index < indexes[position]; ++index) {
            consume_key_bytes(rest);
        }
        key += consume_key_bytes(rest);
    }
    key.resize(key.size() > indexes.size() ? key.size() : 0);
}

/// The imported rows that are not paired yet, in one queue for each key.
class RowQueues {
public:
    void push(std::string_view key, const UnmatchedRow& row) {
        Entry& entry =
            entries_.emplace_back(Entry{row.number, copy_text(row.key), copy_text(row.cells)});
        if (const auto [queue, is_new] = queues_.insert(hash_key(key), {&entry, &entry}); !is_new) {
            queue.last = queue.last->next = &entry;
        }
    }

    std::optional<UnmatchedRow> pop(std::string_view key) {
        Queue* queue = queues_.find(hash_key(key));
        if (queue == nullptr || queue->first == nullptr) {
            return std::nullopt;
        }
        const Entry& entry = *std::exchange(queue->first, queue->first->next);
        return UnmatchedRow{.number = entry.number, .key = entry.key, .cells = entry.cells};
    }

private:
    struct Entry {
        std::uint64_t number;
        std::string_view key;
        std::string_view cells;
        Entry* next = nullptr;
    };
    struct Queue {
        Entry* first;
        Entry* last;
    };

    std::string_view copy_text(std::string_view text) {
        auto* copy = static_cast<char*>(texts_.allocate(text.size(), 1));
        return {copy, text.copy(copy, text.size())};
    }

    std::pmr::monotonic_buffer_resource texts_;
    std::deque<Entry> entries_;
    KeyMap<Queue> queues_;
};

std::vector<ChangedRow::Difference> find_differences(const InputTable& source,
                                                     const UnmatchedRow& source_row,
                                                     const InputTable& imported,
                                                     const UnmatchedRow& imported_row) {
    std::string_view before = source_row.key;
    std::string_view after = imported_row.key;
    std::vector<ChangedRow::Difference> found;
    for (std::size_t index = 0; !before.empty(); ++index) {
        if (consume_key_bytes(before) != consume_key_bytes(after)) {
            found.push_back({source.get_schema().columns[source.get_compared_columns()[index]].name,
                             source.get_compared_cell(source_row, index),
                             imported.get_compared_cell(imported_row, index)});
        }
    }
    return found;
}

} // namespace

ChangedRows::ChangedRows(InputTable& source, InputTable& imported,
                         const std::vector<std::size_t>& key_indexes) {
    if (key_indexes.empty() || source.get_unmatched_rows().size() == 0 ||
        imported.get_unmatched_rows().size() == 0) {
        return;
    }
    RowQueues queues;
    std::string key;
    imported.get_unmatched_rows().for_each([&](const UnmatchedRow& row) {
        if (set_pairing_key(key, row, key_indexes); !key.empty()) {
            queues.push(key, row);
        }
    });
    const auto key_columns = key_indexes | std::views::transform([&](std::size_t index) {
                                 return source.get_compared_columns()[index];
                             }) |
                             std::ranges::to<std::vector>();
    source.get_unmatched_rows().for_each([&](const UnmatchedRow& row) {
        set_pairing_key(key, row, key_indexes);
        if (const auto counterpart = queues.pop(key)) {
            add({row.number, counterpart->number,
                 describe_key(source.get_schema(), key_columns, key),
                 find_differences(source, row, imported, *counterpart)});
            source.get_unmatched_rows().remove(row.number);
            imported.get_unmatched_rows().remove(counterpart->number);
        }
    });
}

void ChangedRows::add(const ChangedRow& change) {
    log_.put(change.source_row);
    log_.put(change.imported_row);
    log_.put(change.key);
    log_.put(change.differences.size());
    for (const auto& [column, source, imported] : change.differences) {
        log_.put(column);
        log_.put(source);
        log_.put(imported);
    }
    log_.end_record();
    ++size_;
}

void ChangedRows::for_each(const std::function<void(const ChangedRow&)>& visit) const {
    ChangedRow change;
    for (RecordLog::Reader reader(log_); reader.next_record();) {
        change.source_row = reader.number();
        change.imported_row = reader.number();
        change.key = reader.text();
        change.differences.resize(reader.number());
        for (ChangedRow::Difference& difference : change.differences) {
            difference = {reader.text(), reader.text(), reader.text()};
        }
        visit(change);
    }
}

} // namespace rowcall

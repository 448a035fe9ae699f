#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "table/row.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

struct RetainedCell {
    std::string_view text;
    CellKind kind = CellKind::text;
    std::size_t format_id = 0; ///< an index into the marked copy's number formats
};

/// A row of the checked file, stored until the marked copy is written.
struct RetainedRow {
    std::uint64_t number = 0;
    RowKind kind = RowKind::data;
    std::vector<RetainedCell> cells;
    /// For each `balance` rule with groups, the key of the row's entry; empty if it is in none.
    std::vector<std::string_view> entry_keys;

    void write(RecordLog& log) const {
        log.put(number);
        log.put(static_cast<std::uint64_t>(kind));
        log.put(cells.size());
        for (const RetainedCell& cell : cells) {
            log.put(cell.text);
            log.put(static_cast<std::uint64_t>(cell.kind));
            log.put(cell.format_id);
        }
        log.put(entry_keys.size());
        for (const std::string_view key : entry_keys) {
            log.put(key);
        }
        log.end_record();
    }
};

/// A cursor for MergingReader.
class RetainedRowCursor {
public:
    explicit RetainedRowCursor(const RecordLog& log) : reader_(log) {}

    const RetainedRow& get_row() const { return row_; }
    std::uint64_t get_sort_key() const { return row_.number; }

    bool advance() {
        if (!reader_.next_record()) {
            return false;
        }
        row_.number = reader_.number();
        row_.kind = static_cast<RowKind>(reader_.number());
        row_.cells.resize(read_size());
        for (RetainedCell& cell : row_.cells) {
            cell = {reader_.text(), static_cast<CellKind>(reader_.number()), read_size()};
        }
        row_.entry_keys.resize(read_size());
        for (std::string_view& key : row_.entry_keys) {
            key = reader_.text();
        }
        return true;
    }

private:
    std::size_t read_size() { return static_cast<std::size_t>(reader_.number()); }

    RecordLog::Reader reader_;
    RetainedRow row_;
};

} // namespace rowcall

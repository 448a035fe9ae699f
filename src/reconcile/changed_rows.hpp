#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "util/spill_storage.hpp"

namespace rowcall {

class InputTable;

struct ChangedRow {
    struct Difference {
        std::string_view column;
        std::string_view source;
        std::string_view imported;
    };

    std::uint64_t source_row = 0;
    std::uint64_t imported_row = 0;
    std::string_view key;
    std::vector<Difference> differences;
};

/// The rows that differ, but have the same cells in the key columns.
class ChangedRows {
public:
    /// Removes them from both tables' unmatched rows. `key_indexes` count among the compared
    /// columns. A blank key pairs nothing.
    ChangedRows(InputTable& source, InputTable& imported,
                const std::vector<std::size_t>& key_indexes);

    std::uint64_t size() const { return size_; }
    /// In the order of the source. A row's texts are valid during its visit.
    void for_each(const std::function<void(const ChangedRow&)>& visit) const;

private:
    void add(const ChangedRow& change);

    std::unique_ptr<SpillStorage> spill_ = std::make_unique<SpillStorage>();
    RecordLog log_{*spill_};
    std::uint64_t size_ = 0;
};

} // namespace rowcall

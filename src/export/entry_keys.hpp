#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/typed_batch.hpp"

namespace rowcall {

/// Identifies the entries that a row belongs to: one for each `balance` rule that has groups.
class EntryKeys {
public:
    explicit EntryKeys(const Schema& schema);

    /// Call for each row in order. Sets `keys`, which are valid until the next call. A key is empty
    /// if its rule does not apply to `row`.
    void compute_keys(RowView row, std::vector<std::string_view>& keys);
    /// The index among those keys for the schema's rule number `rule_index`.
    std::optional<std::size_t> find_key_index(int rule_index) const;

private:
    struct Grouping {
        int rule_index;
        RuleSpec rule;
        std::vector<ColumnIndex> per_columns;
        ByteBuffer key;
        std::string previous_key;
        std::uint64_t run_number = 0; ///< of adjacent rows with equal keys
    };

    std::vector<Grouping> groupings_;
};

} // namespace rowcall

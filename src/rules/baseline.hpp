#pragma once

#include <cstddef>
#include <memory>

#include "rules/rule.hpp"
#include "util/key_map.hpp"

namespace rowcall {

/// The value of each key in the last good file.
struct Baseline {
    struct Entry {
        Decimal value;
        std::size_t index; ///< in the order of insertion
    };

    KeyMap<Entry> entries;
};

/// Whether every cell of `key_columns` is blank or has a value.
bool has_key(RowView row, std::span<const ColumnIndex> key_columns);

/// Builds the Baseline that `context.spec.baseline` describes from the rows of the baseline file.
class BaselineCollector : public Rule {
public:
    using Rule::Rule;

    std::shared_ptr<const Baseline> get_baseline() const { return baseline_; }

private:
    void check_rows(RuleBatch& batch) const override;
    void merge_rows(RuleBatch& batch) override;

    std::shared_ptr<Baseline> baseline_ = std::make_shared<Baseline>();
};

} // namespace rowcall

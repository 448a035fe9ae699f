#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "rowcall/result.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

/// The tallies of both files by the same column. It holds any number of groups in little memory.
class TallyPair {
public:
    enum class File : std::uint8_t { source, imported };
    using Visitor = std::function<void(const Group& source, const Group& imported)>;

    /// `zero_totals` has a zero for each money column to compare.
    TallyPair(std::string column, Totals zero_totals);

    /// Call at most once for each `file`. `groups` are sorted by value.
    void add_groups(File file, const std::vector<Group>& groups);
    /// Visits each value of either file in order. Both groups have the columns of `zero_totals`.
    void for_each(const Visitor& visit) const;

    const std::string& get_column() const { return column_; }
    const Totals& get_zero_totals() const { return zero_totals_; }

private:
    std::string column_;
    Totals zero_totals_;
    std::unique_ptr<SpillStorage> spill_ = std::make_unique<SpillStorage>();
    RecordLog source_log_{*spill_};
    RecordLog imported_log_{*spill_};
};

} // namespace rowcall

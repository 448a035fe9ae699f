#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/rule.hpp"

namespace rowcall {

/// The sum of one column. It has no value once a cell was unreadable.
struct Sum {
    ColumnIndex column = 0;
    std::optional<Decimal> value = Decimal{};

    void add(const std::optional<Decimal>& amount) {
        value = value && amount ? std::optional(*value + *amount) : std::nullopt;
    }
    void add(RowView row) {
        add(row.is_known(column) ? std::optional(row.number(column)) : std::nullopt);
    }
};

/// A `total-mismatch` if the two differ. `stated_prefix` ends before the figure, as in "The total
/// row says", and `actual_prefix` likewise: "the rows add up to".
std::optional<PendingFinding> find_mismatch(PendingFinding location, std::string_view stated_prefix,
                                            const Decimal& stated, std::string_view actual_prefix,
                                            const Decimal& found);

/// A rule that compares a figure in the file with the count or the sums of its rows.
class ControlRule : public Rule {
public:
    void start(const TableReader& table) override;

protected:
    using Rule::Rule;

    void add_summed_columns(std::span<const ColumnIndex> columns);
    /// Receives the lines that are not data, in file order.
    virtual void add_non_data_row(const Row& non_data_row) = 0;

    const Header& header() const { return *header_; }
    const std::vector<Sum>& sums() const { return sums_; }
    const std::optional<Decimal>& row_count() const { return count_.value; }
    void compare(FindingStore& store, PendingFinding location, std::string_view stated_prefix,
                 const Decimal& stated, std::string_view actual_prefix,
                 const std::optional<Decimal>& found);

private:
    struct BatchSums {
        std::vector<Sum> sums;
        Sum row_count;
    };

    void check_rows(RuleBatch& batch) const final;
    void merge_rows(RuleBatch& batch) final;
    const Header* header_ = nullptr;
    std::vector<Sum> empty_sums_;
    std::vector<Sum> sums_;
    Sum count_;
};

/// Reads a figure beside the table as its column's cells are read, but with a sign of its own.
std::optional<Decimal> read_figure(Cell cell, const Column& column);

} // namespace rowcall

// The rows and sums of each currency, for the amounts that have a `currency` key.
#include <algorithm>
#include <map>

#include "rules/builtin/builtin_checks.hpp"
#include "value/currency.hpp"

namespace rowcall {
namespace {

class CurrencyTotals : public BatchConsumer {
public:
    explicit CurrencyTotals(const Schema& schema) : schema_(schema) {
        for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
            if (schema.columns[index].currency && !schema.is_balance_column(index)) {
                amounts_.push_back(index);
            }
        }
    }

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        auto& sums = context.state.emplace<SumsByCurrency>();
        for (std::size_t row = 0; row < rows.size() && !amounts_.empty(); ++row) {
            for (std::size_t index = 0; index < amounts_.size(); ++index) {
                const ColumnArray& codes = rows.columns[*schema_.columns[amounts_[index]].currency];
                if (!codes.has_value(row)) {
                    continue;
                }
                Sums& entry = get_sums(sums, codes.texts[row]);
                entry.row_count += std::exchange(entry.last_row, row) != row ? 1 : 0;
                entry.totals[index] += rows.columns[amounts_[index]].number(row);
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        for (const auto& [code, more] : context.get_state<SumsByCurrency>()) {
            Sums& entry = get_sums(sums_, code);
            entry.row_count += more.row_count;
            std::ranges::transform(entry.totals, more.totals, entry.totals.begin(), std::plus());
        }
    }

    void finish(FindingStore& store, Result& result) override {
        for (const auto& [code, entry] : sums_) {
            Group& group = result.currencies.emplace_back(Group{code, entry.row_count});
            for (std::size_t index = 0; index < amounts_.size(); ++index) {
                const Column& column = schema_.columns[amounts_[index]];
                const int scale = column.has_currency_scale ? get_minor_units(code) : 0;
                group.totals.push_back({column.name, entry.totals[index].widen(scale)});
                if (entry.totals[index].overflowed()) {
                    store.add({.code = FindingCode::too_large,
                               .detail = "The sum of " + column.name +
                                         " overflows: it has more than 38 digits."});
                }
            }
        }
    }

private:
    struct Sums {
        std::vector<Decimal> totals; ///< by `amounts_`
        std::uint64_t row_count = 0;
        std::size_t last_row = SIZE_MAX; ///< so that a row with several amounts counts once
    };
    using SumsByCurrency = std::map<std::string, Sums, std::less<>>;

    Sums& get_sums(SumsByCurrency& sums, std::string_view code) const {
        const auto found = sums.find(code);
        return found != sums.end()
                   ? found->second
                   : sums.emplace(code, Sums{std::vector<Decimal>(amounts_.size())}).first->second;
    }

    const Schema& schema_;
    std::vector<ColumnIndex> amounts_;
    SumsByCurrency sums_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_currency_totals(const Schema& schema) {
    return std::make_unique<CurrencyTotals>(schema);
}

} // namespace rowcall

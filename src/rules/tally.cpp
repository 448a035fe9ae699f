// Rows and sums for each value of some columns. It has no filter: every row counts somewhere.
#include "rules/tally.hpp"

#include <algorithm>
#include <memory_resource>
#include <numeric>
#include <ranges>

#include <fmt/ranges.h>

#include "rules/keyed_rows.hpp"
#include "rules/registry.hpp"

namespace rowcall {
namespace {

std::string join_parts(const std::vector<std::string>& parts) {
    return fmt::to_string(fmt::join(parts, " / "));
}

class TallyCollector : public BatchConsumer {
public:
    TallyCollector(const RuleContext& context, bool by_month)
        : schema_(context.schema),
          columns_(context.spec.group_columns),
          by_month_(by_month),
          money_(schema_.find_summed_columns()) {
        for (const ColumnIndex index : schema_.find_columns(Type::money)) {
            const std::optional<ColumnIndex> currency = schema_.columns[index].currency;
            if (currency && std::ranges::contains(columns_, *currency) &&
                !schema_.is_balance_column(index)) {
                money_.push_back(index); // each group has one currency
            }
        }
    }

    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        auto& [keyed, runs] = context.state.emplace<BatchKeys>(KeyedRows(rows));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const RowView row(rows, index);
            const bool has_date = by_month_ && rows.columns[columns_.front()].has_value(index);
            const Day month = has_date ? row.day(columns_.front()) / 100 : 0;
            if (!by_month_) {
                row.append_key(keyed.key(), columns_);
            } else if (runs.empty() || runs.back().month != month) {
                keyed.key().append_raw(month);
            } else {
                ++runs.back().rows;
                continue;
            }
            keyed.add(row);
            runs.push_back({month, 1});
        }
    }

    void merge_batch(BatchContext& context) override {
        const TypedBatch& rows = context.rows;
        auto& [keyed, runs] = context.get_state<BatchKeys>();
        auto run = runs.begin();
        keyed.for_each(groups_, [&](RowView first, HashedKey key) {
            auto [group, is_new] = groups_.insert(key, {.first_sum = sums_.size()});
            if (is_new) {
                sums_.resize(sums_.size() + money_.size());
            }
            group.rows += run->rows;
            for (std::size_t i = 0; i < money_.size(); ++i) {
                const ColumnArray& values = rows.columns[money_[i]];
                const Int128* units = &values.units[first.index()];
                // A run has one scale: only a run of one row can have amounts with a currency.
                sums_[group.first_sum + i] += {std::accumulate(units, units + run->rows, Int128{0}),
                                               values.number(first.index()).scale};
            }
            ++run;
        });
    }

    void finish(FindingStore& /*store*/, Result& result) override {
        Tally tally{.column = format_tally_name(schema_, columns_)};
        tally.groups.reserve(groups_.size());
        for_each_in_order([&](std::string_view value, const Count& count) {
            Group& group =
                tally.groups.emplace_back(Group{.value = std::string(value), .rows = count.rows});
            group.totals.reserve(money_.size());
            for (std::size_t i = 0; i < money_.size(); ++i) {
                group.totals.push_back(
                    {schema_.columns[money_[i]].name, sums_[count.first_sum + i]});
            }
        });
        merge_equal_groups(tally.groups);
        if (by_month_) {
            result.months = std::move(tally);
        } else if (!std::ranges::contains(result.tallies, tally.column, &Tally::column)) {
            result.tallies.push_back(std::move(tally));
        }
    }

private:
    struct Run {
        Day month;
        std::uint32_t rows;
    };
    struct BatchKeys {
        KeyedRows keyed;
        std::vector<Run> runs; ///< consecutive rows of one month, which are merged together
    };
    struct Count {
        std::uint64_t rows = 0;
        std::size_t first_sum = 0;
    };

    /// Calls `visit(value, count)` in the order of the values. With a million groups, sorting small
    /// records first is several times as fast as sorting the finished groups.
    template <class Visit>
    void for_each_in_order(Visit visit) {
        struct Record {
            std::uint64_t prefix; ///< the first bytes of `value`, as a big-endian number
            std::string_view value;
            Count count;
        };
        std::pmr::monotonic_buffer_resource values;
        std::vector<Record> records;
        records.reserve(groups_.size());
        groups_.for_each([&](std::string_view key, const Count& count) {
            const std::string value = format_group_key(key);
            auto* const copy = static_cast<char*>(values.allocate(value.size() + 1, 1));
            std::uint64_t prefix = 0;
            value.copy(reinterpret_cast<char*>(&prefix), sizeof prefix);
            records.push_back(
                {std::byteswap(prefix), {copy, value.copy(copy, value.size())}, count});
        });
        groups_ = {};
        std::ranges::sort(records, [](const Record& left, const Record& right) {
            return left.prefix != right.prefix ? left.prefix < right.prefix
                                               : left.value < right.value;
        });
        constexpr std::size_t prefetch_distance = 8;
        for (std::size_t index = 0; index < records.size(); ++index) {
            const Record& later = records[std::min(index + prefetch_distance, records.size() - 1)];
            __builtin_prefetch(later.value.data());
            __builtin_prefetch(sums_.data() + later.count.first_sum);
            visit(records[index].value, records[index].count);
        }
    }

    std::string format_group_key(std::string_view key) const {
        if (!by_month_ && columns_.size() == 1) {
            return format_canonical(consume_key_part(key), schema_.columns[columns_[0]].format);
        }
        if (!by_month_) {
            std::vector<std::string> values;
            values.reserve(columns_.size());
            for (const ColumnIndex column : columns_) {
                values.push_back(
                    format_canonical(consume_key_part(key), schema_.columns[column].format));
            }
            return join_parts(values);
        }
        const auto month = consume_raw<Day>(key);
        return month == 0 ? "" : format_iso_date(month * 100).substr(0, 7);
    }

    const Schema& schema_;
    const std::vector<ColumnIndex>& columns_;
    bool by_month_;
    std::vector<ColumnIndex> money_;
    KeyMap<Count> groups_;
    std::vector<Decimal> sums_;
};

} // namespace

RuleSpec parse_tally_rule(const RuleParser& parser) {
    if (const ConfigNode* when = parser.node.find("when")) {
        when->fail("a tally takes no when: it counts every row, so that no filter can hide one");
    }
    parser.parse_common_keys({"by"});
    return make_tally_spec(parser.get_columns("by"));
}

std::string format_tally_name(const Schema& schema, const std::vector<ColumnIndex>& columns) {
    const auto get_name = [&](ColumnIndex column) { return schema.columns[column].name; };
    return join_parts(columns | std::views::transform(get_name) | std::ranges::to<std::vector>());
}

std::optional<ColumnIndex> find_date_column(const Schema& schema) {
    const auto found = std::ranges::find_if(schema.columns, is_date, &Column::type);
    return found == schema.columns.end()
               ? std::nullopt
               : std::optional(static_cast<ColumnIndex>(found - schema.columns.begin()));
}

void add_totals(Totals& totals, const Totals& more) {
    for (const auto& [column, figure] : more) {
        const auto found = std::ranges::find(totals, column, &PerColumn<Decimal>::column);
        (found != totals.end() ? *found : totals.emplace_back(column)).figure += figure;
    }
}

void merge_equal_groups(std::vector<Group>& groups) {
    if (std::ranges::adjacent_find(groups, std::greater_equal(), &Group::value) == groups.end()) {
        return;
    }
    std::ranges::stable_sort(groups, {}, &Group::value);
    std::size_t merged_count = 0; // in place, since there may be millions
    for (Group& group : groups) {
        if (merged_count == 0 || groups[merged_count - 1].value != group.value) {
            std::swap(groups[merged_count++], group);
        } else {
            groups[merged_count - 1].rows += group.rows;
            add_totals(groups[merged_count - 1].totals, group.totals);
        }
    }
    groups.resize(merged_count);
}

RuleSpec make_tally_spec(std::vector<ColumnIndex> columns) {
    return {.kind = "tally",
            .group_columns = std::move(columns),
            .make_rule = make_rule_factory<TallyCollector>(false)};
}

RuleSpec make_month_tally_spec(ColumnIndex date_column) {
    return {.group_columns = {date_column}, .make_rule = make_rule_factory<TallyCollector>(true)};
}

} // namespace rowcall

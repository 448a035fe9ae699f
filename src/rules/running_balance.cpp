// Each balance is the previous one of its group, plus and minus the amounts between.
#include <algorithm>
#include <deque>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "rules/balance_steps.hpp"
#include "rules/group_rule.hpp"
#include "rules/registry.hpp"
#include "rules/running_balance_series.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

struct RunningBalanceOptions {
    std::vector<ColumnIndex> add;
    std::vector<ColumnIndex> subtract;
    bool newest_first = false;
    std::optional<ColumnIndex> any_order_within;
};

/// The running balance of one group, in the direction of the file.
struct BalanceChain {
    std::uint64_t last_balance_row = 0; ///< 0 until the group has a balance
    std::uint32_t index = 0;
    std::uint32_t pending_row_count = 0; ///< the rows that the next comparison covers
    PackedDecimal start;                 ///< the balance before the first row, if `has_start`
    PackedDecimal last_balance;
    PackedDecimal delta; ///< of the rows since `last_balance`, or since the first row
    bool is_delta_known = true;
    bool has_start = false;

    /// The balance after the rows so far.
    std::optional<Decimal> get_end() const {
        return last_balance_row != 0 && is_delta_known
                   ? std::optional(last_balance.unpack() + delta.unpack())
                   : std::nullopt;
    }
};

class RunningBalanceRule : public GroupRule<BalanceChain> {
public:
    RunningBalanceRule(const RuleContext& context, const RunningBalanceOptions& options)
        : GroupRule(context),
          options_(options),
          balance_(spec().balance_column.value_or(0)),
          newest_first_(options.newest_first),
          series_state_(series() != nullptr ? &series()->get_state<RunningBalanceSeriesState>(
                                                  context.index, context)
                                            : nullptr),
          keeps_anchors_(newest_first_ || series_state_ != nullptr),
          defers_findings_(options.any_order_within ||
                           (newest_first_ && !spec().group_columns.empty())) {}

    void start(const TableReader& table) override { header_ = &table.header; }

private:
    /// The rows of a group's current day.
    struct DayBuffer {
        std::vector<BufferedBalanceStep> steps;
        std::string day_key; ///< empty if the next row belongs to the buffer, whatever its day
    };

    void add_group(BalanceChain& /*chain*/, RowView /*first_row*/) override {
        if (keeps_anchors_) {
            anchors_.emplace_back();
        }
        if (options_.any_order_within) {
            day_buffers_.emplace_back();
        }
    }

    void add_rows(BalanceChain& chain, HashedKey key, std::span<const RowView> rows,
                  PendingFindings& findings) override {
        if (options_.any_order_within) {
            for (const RowView row : rows) {
                buffer_row(chain, key, row, *options_.any_order_within);
            }
        } else {
            advance_chain(chain, key.bytes, rows, defers_findings_ ? deferred_findings_ : findings);
        }
    }

    BalanceStep get_step(RowView row) const {
        BalanceStep step{.delta = {0, row.number(balance_).scale},
                         .is_balance_known = row.is_known(balance_)};
        for (const ColumnIndex column : options_.add) {
            step.delta += row.number(column);
            step.is_delta_known &= row.is_known(column);
        }
        for (const ColumnIndex column : options_.subtract) {
            step.delta += -row.number(column);
            step.is_delta_known &= row.is_known(column);
        }
        step.delta = newest_first_ ? -step.delta : step.delta;
        if (step.is_balance_known && !row.is_blank(balance_)) {
            step.balance = row.number(balance_);
        }
        return step;
    }
    static BalanceStep get_step(const BufferedBalanceStep& step) { return step; }
    CellLocation get_location(RowView row) const { return locate_cell(row, balance_); }
    static CellLocation get_location(const BufferedBalanceStep& step) { return step.location; }
    static std::uint64_t get_row_number(RowView row) { return row.source().number; }
    static std::uint64_t get_row_number(const BufferedBalanceStep& step) {
        return step.location.row;
    }

    /// Compares the balances of `rows`, which are in booking order or its reverse.
    template <class Row>
    void advance_chain(BalanceChain& chain, std::string_view key, std::span<const Row> rows,
                       PendingFindings& findings) {
        bool may_lack_rows = get_last_unassigned_row() > chain.last_balance_row;
        Decimal delta = chain.delta.unpack();
        const Row* previous = nullptr; // the last of `rows` that had a balance
        for (const Row& row : rows) {
            const BalanceStep step = get_step(row);
            const auto add_delta = [&] { // a row's amounts are between its balance and the older
                delta += step.delta;
                chain.is_delta_known &= step.is_delta_known;
            };
            if (!newest_first_) {
                add_delta();
            }
            const bool is_known = step.is_delta_known && step.is_balance_known;
            count_unchecked_rows(is_known ? 0 : 1);
            chain.pending_row_count += is_known ? 1 : 0;
            if (step.balance) {
                const Decimal last_balance = chain.last_balance.unpack();
                const bool can_compare = chain.last_balance_row != 0 && chain.is_delta_known;
                const bool differs = can_compare && last_balance + delta != *step.balance;
                if (differs && !may_lack_rows) [[unlikely]] {
                    const Row* newer = newest_first_ ? previous : &row;
                    findings.push_back(make_mismatch(
                        key, newer != nullptr ? get_location(*newer) : anchors_[chain.index],
                        last_balance, delta, *step.balance));
                }
                if (can_compare && !(differs && may_lack_rows)) {
                    count_checked_rows(std::exchange(chain.pending_row_count, 0));
                } else {
                    chain.pending_row_count = is_known ? 1 : 0;
                }
                if (chain.last_balance_row == 0) {
                    chain.start = *step.balance - delta;
                    chain.has_start = chain.is_delta_known;
                    if (keeps_anchors_ && !newest_first_) {
                        anchors_[chain.index] = get_location(row);
                    }
                }
                chain.last_balance = *step.balance;
                chain.last_balance_row = get_row_number(row);
                chain.is_delta_known = true;
                delta = {0, step.balance->scale};
                previous = &row;
                may_lack_rows = may_lack_rows && options_.any_order_within;
            }
            if (newest_first_) {
                add_delta();
            }
        }
        chain.delta = delta;
        if (newest_first_ && previous != nullptr) {
            anchors_[chain.index] = get_location(*previous);
        }
    }

    PendingFinding make_mismatch(std::string_view key, const CellLocation& newer_cell,
                                 const Decimal& above, const Decimal& delta,
                                 const Decimal& below) const {
        const Decimal& older = newest_first_ ? below : above;
        const Decimal& newer = newest_first_ ? above : below;
        const Decimal movement = newest_first_ ? -delta : delta;
        const Decimal difference = (older + movement - newer).abs();
        PendingFinding finding =
            newer_cell.make_finding(FindingCode::running_balance, balance_, *header_);
        finding.amount = difference;
        finding.currency = find_currency(spec(), spec().group_columns, key);
        return tag_finding(
            std::move(finding),
            fmt::format(
                "{}The balance is {}, but {} and a movement of {} make {}: a difference of {}.",
                describe_group(key), newer.to_grouped_string(), older.to_grouped_string(),
                movement.to_grouped_string(), (older + movement).to_grouped_string(),
                difference.to_grouped_string()));
    }

    void buffer_row(BalanceChain& chain, HashedKey key, RowView row, ColumnIndex day_column) {
        DayBuffer& buffer = day_buffers_[chain.index];
        day_key_.clear(); // a row with an unreadable day joins the days on both sides of it
        if (row.is_known(day_column) && !row.is_blank(day_column) &&
            schema().columns[day_column].type() == Type::datetime) {
            day_key_.append_raw(row.day(day_column));
        } else if (row.is_known(day_column)) {
            row.append_key(day_key_, day_column);
        }
        const bool starts_day =
            buffer.day_key != day_key_.view() && !buffer.day_key.empty() && day_key_.size() > 0;
        if (starts_day && !has_ambiguous_start(chain, buffer.steps)) {
            flush_days(chain, key);
        }
        buffer.day_key = day_key_.view();
        buffer.steps.push_back({get_step(row), get_location(row), starts_day});
    }

    /// A first day whose movements cancel out can start at any of its balances. Only the next day
    /// tells at which, so it stays in the buffer until then.
    static bool has_ambiguous_start(const BalanceChain& chain,
                                    const std::vector<BufferedBalanceStep>& steps) {
        constexpr std::size_t max_step_count = 4096;
        if (chain.get_end() || steps.size() < 2 || steps.size() > max_step_count) {
            return false;
        }
        Decimal sum;
        for (const BalanceStep& step : steps) {
            sum += step.delta;
        }
        return sum.is_zero() && std::ranges::all_of(steps, [](const BalanceStep& step) {
                   return step.balance.has_value();
               });
    }

    void flush_days(BalanceChain& chain, HashedKey key) {
        std::vector<BufferedBalanceStep>& steps = day_buffers_[chain.index].steps;
        const auto check_steps = [&](const std::optional<Decimal>& start) {
            reorder_balance_steps(steps, start, newest_first_);
            advance_chain<BufferedBalanceStep>(chain, key.bytes, steps, deferred_findings_);
        };
        if (has_ambiguous_start(chain, steps)) {
            check_steps(series_state_ != nullptr ? series_state_->find_closing(key) : std::nullopt);
        } else if (std::ranges::none_of(steps | std::views::drop(1),
                                        &BufferedBalanceStep::starts_day)) {
            check_steps(chain.get_end());
        } else {
            const std::optional<Decimal> start = find_start_balance(steps, newest_first_);
            const std::vector<BufferedBalanceStep> days = std::exchange(steps, {});
            const auto is_same_day = [](const auto& /*previous*/, const auto& next) {
                return !next.starts_day;
            };
            for (const auto day : days | std::views::chunk_by(is_same_day)) {
                steps.assign(day.begin(), day.end());
                check_steps(day.begin() == days.begin() ? start : chain.get_end());
            }
        }
        steps.clear();
    }

    void report_final_findings(FindingStore& store) override {
        std::uint64_t row_count_without_balance = 0;
        std::uint64_t uncompared_row_count = 0;
        bool has_balance = false;
        groups().for_each([&](std::string_view key, BalanceChain& chain) {
            if (options_.any_order_within) {
                flush_days(chain, hash_key(key));
            }
            has_balance = has_balance || chain.last_balance_row != 0;
            row_count_without_balance += chain.last_balance_row == 0 ? chain.pending_row_count : 0;
            uncompared_row_count += chain.pending_row_count > 1 ? chain.pending_row_count : 0;
        });
        add_in_file_order(std::move(deferred_findings_), store);

        const std::string& name = get_column_name(balance_);
        const bool is_absent = !header_->fields[balance_] && schema().columns[balance_].optional;
        const bool has_unchecked_rows = get_unchecked_row_count() > 0;
        if (is_absent ? has_unchecked_rows
                      : !has_balance && !has_unchecked_rows && row_count_without_balance > 0) {
            report_not_checked(
                store, Severity::error,
                fmt::format("No row has a value in {}, so nothing was compared. Export the file "
                            "with its balances, or give the rule severity = \"warning\".",
                            name));
        } else if (!has_unchecked_rows && row_count_without_balance > 0) {
            report_not_checked(
                store, Severity::warning,
                fmt::format("{} could not be checked, because some groups have no value in {}.",
                            format_count(row_count_without_balance, "row"), name));
        } else if (!has_unchecked_rows && get_checked_row_count() == 0 &&
                   uncompared_row_count > 0) {
            report_not_checked(
                store, Severity::warning,
                fmt::format("{} could not be checked, because there is no second value in {} to "
                            "compare with.",
                            format_count(uncompared_row_count, "row"), name));
        }
    }

    GroupBalances get_balances(const BalanceChain& chain) const {
        if (get_last_unassigned_row() != 0) {
            return {};
        }
        const auto start = chain.has_start ? std::optional(chain.start.unpack()) : std::nullopt;
        return newest_first_ ? GroupBalances{chain.get_end(), start}
                             : GroupBalances{start, chain.get_end()};
    }

    void complete_result(FindingStore& store, Result& result) override {
        if (series_state_ == nullptr && groups().size() != 1) {
            return;
        }
        groups().for_each([&](std::string_view key, const BalanceChain& chain) {
            const GroupBalances balances = get_balances(chain);
            if (groups().size() == 1 && !result.balances && balances.opening && balances.closing) {
                result.balances = {*balances.opening, *balances.closing};
            }
            if (series_state_ != nullptr) {
                series_state_->add_group(key, balances, anchors_[chain.index], *header_);
            }
        });
        if (series_state_ != nullptr) {
            series_state_->finish_file(get_last_unassigned_row() != 0, store, result);
        }
    }

    const RunningBalanceOptions& options_;
    ColumnIndex balance_;
    bool newest_first_;
    RunningBalanceSeriesState* series_state_;
    bool keeps_anchors_;
    bool defers_findings_; ///< they do not arise in file order
    const Header* header_ = nullptr;

    std::deque<CellLocation> anchors_;  ///< by group: its oldest balance so far
    std::deque<DayBuffer> day_buffers_; ///< by group
    ByteBuffer day_key_;
    PendingFindings deferred_findings_;
};

} // namespace

RuleSpec parse_running_balance_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys(
        {"balance", "add", "subtract", "newest_first", "per", "any_order_within"});
    const ColumnIndex balance = parser.get_column("balance", ColumnKind::number);
    parser.reject_grouping_by({&balance, 1});
    RunningBalanceOptions options{parser.get_optional_columns("add", ColumnKind::number),
                                  parser.get_optional_columns("subtract", ColumnKind::number),
                                  parser.node.get_bool_or("newest_first", false)};
    if (options.add.empty() && options.subtract.empty()) {
        parser.node.fail(
            "a running-balance rule needs add or subtract, the columns that move the balance");
    }
    if (parser.node.find("any_order_within") != nullptr) {
        options.any_order_within = parser.get_column("any_order_within");
    }
    parser.group_by_currency(options.add, spec);
    parser.group_by_currency(options.subtract, spec);
    parser.group_by_currency({&balance, 1}, spec);
    spec.balance_column = balance;
    spec.row_order = options.newest_first ? RowOrder::newest_first : RowOrder::oldest_first;
    spec.label = "running balance in " + parser.schema.columns[balance].name;
    spec.make_rule = make_rule_factory<RunningBalanceRule>(std::move(options));
    return spec;
}

} // namespace rowcall

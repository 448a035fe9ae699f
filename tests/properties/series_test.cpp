// A valid ledger, cut into files at random, is accepted as a series. With one file removed, doubled
// or overlapping, it is rejected for exactly that.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "properties/random_generator.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "value/calendar.hpp"

namespace rowcall::test {
namespace {

/// A ledger of one or two accounts, with a running balance and numbered rows in each.
class SeriesLedger {
public:
    using RowRange = std::pair<std::size_t, std::size_t>;

    explicit SeriesLedger(RandomGenerator& random)
        : is_newest_first_(random.one_in(2)),
          has_shuffled_days_(random.one_in(2)),
          account_count_(1 + random.below(2)) {
        std::vector<std::int64_t> balances(account_count_, 10'000);
        std::chrono::sys_days day = std::chrono::year(2026) / 1 / 1;
        for (int index = random.between(12, 40); index > 0; --index) {
            day += std::chrono::days(random.pick({0, 0, 1, 9, 20}));
            for (std::size_t account = 0; account < account_count_; ++account) {
                // No run of rows sums to zero, so that a removed file breaks the balance.
                const std::int64_t cents = random.between(1, 99'999);
                total_cents_ += cents;
                balances[account] += cents;
                rows_.push_back(
                    {day,
                     fmt::format("{},A{},N{:04},R{},{},{}\n", format_iso_date(to_day(day)), account,
                                 100 - index, rows_.size(), Decimal{cents, 2}.to_string(),
                                 Decimal{balances[account], 2}.to_string())});
            }
        }
    }

    std::string get_schema() const {
        return fmt::format(
            R"(column = [{{ name = "date", type = "date" }}, {{ name = "account" }}, {{ name = "number" }},
  {{ name = "id", unique = true }}, {{ name = "amount", type = "money" }}, {{ name = "balance", type = "money" }}]
file = {{ total_rows = false }}
rule = [
  {{ kind = "running-balance", balance = "balance", add = ["amount"], per = "account", newest_first = {0}{1} }},
  {{ kind = "sequence", column = "number", per = "account" }},
  {{ kind = "sorted", column = "date", descending = {0} }}])",
            is_newest_first_, has_shuffled_days_ ? R"(, any_order_within = "date")" : "");
    }

    std::size_t get_row_count() const { return rows_.size(); }
    Decimal get_total() const { return {total_cents_, 2}; }
    std::chrono::sys_days get_day(std::size_t row_index) const { return rows_[row_index].day; }
    bool has_shuffled_days() const { return has_shuffled_days_; }

    /// At least three ranges, each with rows of every account. Only a ledger of one account is cut
    /// within a day, since only a single balance can order two files of the same day.
    std::vector<RowRange> cut(RandomGenerator& random) const {
        std::vector<RowRange> ranges;
        std::size_t begin = 0;
        for (std::size_t end = account_count_; end < rows_.size(); end += account_count_) {
            const bool can_cut = account_count_ == 1 || get_day(end) != get_day(end - 1);
            if (can_cut && (ranges.size() < 2 || random.one_in(4))) {
                ranges.emplace_back(std::exchange(begin, end), end);
            }
        }
        ranges.emplace_back(begin, rows_.size());
        return ranges;
    }

    std::string format_csv(RowRange range, RandomGenerator& random) const {
        std::vector<LedgerRow> rows(rows_.begin() + static_cast<std::ptrdiff_t>(range.first),
                                    rows_.begin() + static_cast<std::ptrdiff_t>(range.second));
        if (has_shuffled_days_) {
            random.shuffle(rows);
            std::ranges::stable_sort(rows, {}, &LedgerRow::day);
        }
        if (is_newest_first_) {
            std::ranges::reverse(rows);
        }
        std::string text = "date,account,number,id,amount,balance\n";
        for (const LedgerRow& row : rows) {
            text += row.line;
        }
        return text;
    }

private:
    struct LedgerRow {
        std::chrono::sys_days day;
        std::string line;
    };

    bool is_newest_first_;
    bool has_shuffled_days_;
    std::size_t account_count_;
    std::vector<LedgerRow> rows_;
    std::int64_t total_cents_ = 0;
};

/// One random ledger and its files.
struct SeriesTrial {
    explicit SeriesTrial(unsigned seed) : random(seed) {}

    /// Checks the files in a random order.
    Result check(Output* output = nullptr) {
        std::vector<InputPtr> inputs;
        inputs.reserve(ranges.size());
        for (const auto& range : ranges) {
            inputs.push_back(make_memory_input(fmt::format("{}.csv", inputs.size()),
                                               ledger.format_csv(range, random)));
        }
        random.shuffle(inputs);
        return checker.check_series(inputs, {output}, {.thread_count = 1});
    }

    RandomGenerator random;
    SeriesLedger ledger{random};
    std::vector<SeriesLedger::RowRange> ranges = ledger.cut(random);
    Checker checker{*load_schema(*make_memory_input("schema.toml", ledger.get_schema()))};
};

std::multiset<std::string_view> get_finding_codes(const Result& result) {
    std::multiset<std::string_view> codes;
    result.for_each_finding(
        [&](const Finding& finding) { codes.insert(get_name(finding.cause->code)); });
    return codes;
}

constexpr unsigned series_seed_count = 60;

} // namespace

TEST_CASE("A ledger cut into files is accepted with its totals", "[series]") {
    for (unsigned seed = 0; seed < series_seed_count; ++seed) {
        SeriesTrial trial(seed);
        StringOutput output;
        const Result result = trial.check(&output);
        INFO("seed " << seed << ": " << format_json(result));
        REQUIRE(get_finding_codes(result).empty());
        CHECK(result.rows.accepted == trial.ledger.get_row_count());
        CHECK(result.totals.at(0).figure == trial.ledger.get_total());
        CHECK(result.period == Period{trial.ledger.get_day(0),
                                      trial.ledger.get_day(trial.ledger.get_row_count() - 1)});
        for (std::size_t index = 0; index < trial.ranges.size(); ++index) {
            CHECK(result.files.at(index).file == fmt::format("{}.csv", index));
        }
        if (!trial.ledger.has_shuffled_days()) {
            CHECK(output.get_text() ==
                  trial.ledger.format_csv({0, trial.ledger.get_row_count()}, trial.random));
        }
        CHECK(trial.checker.check(make_memory_input("joined", output.get_text())).accepted);
    }
}

TEST_CASE("A series without one of its files is rejected where it is missing", "[series]") {
    for (unsigned seed = 0; seed < series_seed_count; ++seed) {
        SeriesTrial trial(seed);
        const std::size_t removed_index = 1 + trial.random.below(trial.ranges.size() - 2);
        trial.ranges.erase(trial.ranges.begin() + static_cast<std::ptrdiff_t>(removed_index));
        const Result result = trial.check();
        INFO("seed " << seed << ": " << format_json(result));
        std::multiset<std::string_view> codes = get_finding_codes(result);
        CHECK(codes.erase("running-balance") > 0);
        CHECK(codes.erase("sequence-gap") > 0);
        CHECK(codes.erase("period-gap") <= 1);
        CHECK(codes.empty());
        const std::chrono::sys_days next_day =
            trial.ledger.get_day(trial.ranges[removed_index].first);
        result.for_each_finding([&](const Finding& finding) {
            CHECK(result.files.at(finding.file_index.value()).period.value().first == next_day);
        });
    }
}

TEST_CASE("A series with one file twice has one finding", "[series]") {
    for (unsigned seed = 0; seed < series_seed_count; ++seed) {
        SeriesTrial trial(seed);
        const auto range = trial.ranges[trial.random.below(trial.ranges.size())];
        trial.ranges.push_back(range);
        const Result result = trial.check();
        INFO("seed " << seed << ": " << format_json(result));
        CHECK(get_finding_codes(result) == std::multiset<std::string_view>{"duplicate-file"});
    }
}

TEST_CASE("A series with a file that starts too early has one finding", "[series]") {
    unsigned overlap_count = 0;
    for (unsigned seed = 0; seed < series_seed_count; ++seed) {
        SeriesTrial trial(seed);
        // The later file starts again at the second day of a file that has at least three days.
        for (std::size_t index = 1; index < trial.ranges.size(); ++index) {
            auto [begin, end] = trial.ranges[index - 1];
            const std::chrono::sys_days first_day = trial.ledger.get_day(begin);
            while (begin + 1 < end && trial.ledger.get_day(begin) == first_day) {
                ++begin;
            }
            if (trial.ledger.get_day(begin) < trial.ledger.get_day(end - 1)) {
                trial.ranges[index].first = begin;
                const Result result = trial.check();
                INFO("seed " << seed << ": " << format_json(result));
                CHECK(get_finding_codes(result) ==
                      std::multiset<std::string_view>{"period-overlap"});
                CHECK(result.files.at(index).overlap.has_value());
                ++overlap_count;
                break;
            }
        }
    }
    CHECK(overlap_count > series_seed_count / 2);
}

} // namespace rowcall::test

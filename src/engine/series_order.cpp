#include "engine/series_order.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/check_file.hpp"
#include "engine/reference_files.hpp"
#include "rules/tally.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

/// Cancels the reading of a file.
struct FirstDateFound : std::exception {
    explicit FirstDateFound(Day first_day) : day(first_day) {}

    Day day;
};

class FirstDateFinder : public BatchConsumer {
public:
    explicit FirstDateFinder(ColumnIndex column) : column_(column) {}

    void merge_batch(BatchContext& context) override {
        for (std::size_t index = 0; index < context.rows.size(); ++index) {
            if (context.rows.columns[column_].has_value(index)) {
                throw FirstDateFound(RowView(context.rows, index).day(column_));
            }
        }
    }

private:
    ColumnIndex column_;
};

class RowsDigestCollector : public BatchConsumer {
public:
    using Digest = std::pair<std::uint64_t, std::uint64_t>;

    explicit RowsDigestCollector(const Schema& schema)
        : columns_(std::views::iota(ColumnIndex{0}, schema.columns.size()) |
                   std::ranges::to<std::vector>()) {}

    const Digest& get_digest() const { return digest_; }

    void process_batch(BatchContext& context) const override {
        Digest& sum = context.state.emplace<Digest>();
        ByteBuffer key;
        for (std::size_t index = 0; index < context.rows.size(); ++index) {
            key.clear();
            RowView(context.rows, index).append_key(key, columns_);
            const XXH128_hash_t hash = XXH3_128bits(key.view().data(), key.size());
            sum = {sum.first + hash.low64, sum.second + hash.high64};
        }
    }

    void merge_batch(BatchContext& context) override {
        const auto& [low, high] = context.get_state<Digest>();
        digest_ = {digest_.first + low, digest_.second + high};
    }

private:
    std::vector<ColumnIndex> columns_;
    Digest digest_;
};

Schema make_survey_schema(const Schema& schema) {
    Schema survey = remove_constraints(schema, {"total", "stated", "running-balance"});
    survey.output.reset();
    return survey;
}

/// Files without a date come last.
auto get_period_key(const SeriesFile& file) {
    const Period period = file.period.value_or(Period{});
    return std::tuple(!file.period, period.first, period.last);
}

bool opens_after(const SeriesFile& file, const SeriesFile& other) {
    return &file != &other && file.balances && other.balances &&
           file.balances->opening == other.balances->closing;
}

/// Orders files that have the same period so that each opens where the previous one closes, as far
/// as their balances allow. Otherwise they stay in the given order.
void chain_by_balances(std::span<SeriesFile> files) {
    const auto has_no_predecessor = [&](const SeriesFile& file) {
        return std::ranges::none_of(
            files, [&](const SeriesFile& other) { return opens_after(file, other); });
    };
    for (auto next = files.begin(); next != files.end(); ++next) {
        const auto found = std::find_if(next, files.end(), [&](const SeriesFile& file) {
            return next == files.begin() ? has_no_predecessor(file) : opens_after(file, next[-1]);
        });
        if (found != files.end()) {
            std::rotate(next, found, found + 1);
        }
    }
}

} // namespace

SeriesOrder::SeriesOrder(const Schema& schema, const SeriesInputs& inputs, unsigned thread_count)
    : inputs_(inputs),
      plan_(make_survey_schema(schema), {}, {}, Pass::further),
      execution_(make_execution_options({thread_count})),
      entries_(inputs.count) {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        InputPtr input = inputs.open(index);
        if (!input->get_size()) {
            input = entry.stored_stream = make_seekable(input);
        }
        entry.file = {.file = input->get_name(), .input_index = index};
        entry.size = input->get_size().value_or(0);
        estimate_period(input, entry);
    }
}

InputPtr SeriesOrder::open_input(std::size_t input_index) const {
    const InputPtr& stored = entries_[input_index].stored_stream;
    return stored ? stored : inputs_.open(input_index);
}

void SeriesOrder::estimate_period(const InputPtr& input, Entry& entry) const {
    constexpr std::size_t probe_block_size = 16 << 10;
    const std::optional<ColumnIndex> column = find_date_column(plan_.schema());
    if (!column) {
        return;
    }
    FirstDateFinder finder(*column);
    try {
        check_file(plan_, input, {.block_size = probe_block_size}, {&finder});
    } catch (const FirstDateFound& found) {
        entry.file.period = {to_sys_days(found.day), to_sys_days(found.day)};
    }
}

void SeriesOrder::scan(Entry& entry) const {
    RowsDigestCollector collector(plan_.schema());
    const Result result =
        check_file(plan_, open_input(entry.file.input_index), execution_, {&collector});
    entry.file.rows = result.rows.in_file;
    entry.file.period = result.period ? result.period : entry.file.period;
    entry.file.balances = result.balances;
    // Without a column that the schema declares, all rows would look alike.
    if (std::ranges::contains(result.causes, FindingCode::missing_column, &FindingGroup::code)) {
        entry.file.rows = 0;
    }
    entry.digest = collector.get_digest();
    entry.is_scanned = true;
}

void SeriesOrder::set_exact_periods(std::span<const SeriesFile> checked_files) {
    for (const SeriesFile& file : checked_files) {
        entries_[file.input_index].file.period = file.period;
    }
}

std::vector<SeriesFile> SeriesOrder::sort_files() {
    std::map<decltype(get_period_key(SeriesFile())), std::vector<Entry*>> entries_by_period;
    for (Entry& entry : entries_) {
        entries_by_period[get_period_key(entry.file)].push_back(&entry);
    }
    for (const auto& tied_entries : entries_by_period | std::views::values) {
        for (Entry* entry : tied_entries) {
            if (tied_entries.size() > 1 && !entry->is_scanned) {
                scan(*entry);
            }
        }
    }

    auto files = entries_ | std::views::transform(&Entry::file) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(files, {}, get_period_key);
    const auto have_same_day = [](const SeriesFile& a, const SeriesFile& b) {
        return a.period && a.period == b.period;
    };
    for (const auto tied_files : files | std::views::chunk_by(have_same_day)) {
        chain_by_balances({tied_files.begin(), tied_files.end()});
    }

    std::map<RowsDigest, std::size_t> first_indexes;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (files[index].rows > 0) {
            const auto [first, is_new] =
                first_indexes.try_emplace(entries_[files[index].input_index].digest, index);
            files[index].duplicate_of = is_new ? std::nullopt : std::optional(first->second);
        }
    }
    return files;
}

} // namespace rowcall

#include "engine/series.hpp"

#include <algorithm>
#include <ranges>

#include "engine/check_file.hpp"
#include "engine/finding_groups.hpp"
#include "engine/series_order.hpp"
#include "engine/series_periods.hpp"
#include "engine/series_result.hpp"
#include "util/spill_storage.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// Forwards what precedes the first file, and then the files' rows, the last file first.
class ReversingOutput : public Output {
public:
    explicit ReversingOutput(Output& output) : output_(output) {}

    void start_file() { pages_by_file_.emplace_back(); }

    void write(std::string_view bytes) override {
        if (pages_by_file_.empty()) {
            output_.write(bytes);
        } else {
            pages_by_file_.back().push_back(storage_.store(bytes));
        }
    }

    void flush() {
        std::string bytes;
        for (const SpillStorage::Page page :
             pages_by_file_ | std::views::reverse | std::views::join) {
            storage_.load(page, bytes);
            output_.write(bytes);
        }
    }

private:
    Output& output_;
    SpillStorage storage_;
    std::vector<std::vector<SpillStorage::Page>> pages_by_file_;
};

bool has_newest_row_first(const Schema& schema) {
    RowOrder order = RowOrder::unknown;
    for (const RuleSpec& rule : schema.rules) {
        order = std::max(order, rule.row_order);
    }
    return order == RowOrder::likely_newest_first || order == RowOrder::newest_first;
}

/// One pass over the files of a series, in a given order.
class SeriesPass {
public:
    SeriesPass(const Plan& plan, const SeriesOrder& order, std::vector<SeriesFile> files)
        : plan_(plan),
          order_(order),
          files_(std::move(files)),
          context_(plan.schema(), files_, plan.get_rule_count(),
                   has_newest_row_first(plan.schema())),
          store_(make_finding_store(plan)),
          period_check_(plan.schema(), files_, *store_) {
        for (const SeriesFile& file : files_) {
            total_size_ += order.get_size(file.input_index);
        }
    }

    Result run(Output* output, const RunOptions& options,
               const SeriesFileCheckerFactory& make_file_checker) && {
        std::optional<ReversingOutput> reversing_output;
        if (output != nullptr && context_.is_newest_first()) {
            output = &reversing_output.emplace(*output);
        }
        const SeriesFileChecker file_checker = make_file_checker(output);
        for (std::size_t index = 0; index < files_.size(); ++index) {
            if (reversing_output) {
                reversing_output->start_file();
            }
            add_file(index, file_checker, options);
        }
        finish();
        if (reversing_output && result_.accepted) {
            reversing_output->flush();
        }
        return std::move(result_);
    }

private:
    void add_file(std::size_t index, const SeriesFileChecker& file_checker, RunOptions options) {
        SeriesFile& file = files_[index];
        if (options.on_progress) {
            options.on_progress = [this, callback = options.on_progress](std::uint64_t bytes_read,
                                                                         std::uint64_t /*size*/) {
                callback(std::min(checked_size_ + bytes_read, total_size_), total_size_);
            };
        }
        // Every key of a duplicate would repeat, so it is compared with no other file.
        SeriesContext isolated_context(plan_.schema(), files_, plan_.get_rule_count(),
                                       context_.is_newest_first());
        SeriesContext& context = file.duplicate_of ? isolated_context : context_;
        context.start_file(index);
        file.result = std::make_shared<const Result>(
            file_checker(order_.open_input(file.input_index), context, options));
        const Result& result = *file.result;
        checked_size_ += order_.get_size(file.input_index);

        file.rows = result.rows.in_file;
        file.period = result.lines.total > 0 ? result.period : file.period;
        file.balances = result.balances;
        cause_ids_.push_back(store_->append_file(file.file, *result.store,
                                                 result.lines.total - result.lines.continued));
        add_file_figures(result, result_);
        period_check_.add_file(index, context.get_months());
    }

    void finish() {
        context_.finish(*store_, result_);
        result_.gaps = period_check_.report_gaps(context_);
        const bool has_unreadable_file = std::ranges::any_of(
            files_, [](const SeriesFile& file) { return file.result->lines.total == 0; });
        const bool has_duplicate = std::ranges::any_of(
            files_, [](const SeriesFile& file) { return file.duplicate_of.has_value(); });
        for (RuleOutcome& outcome : result_.rules) {
            if (has_unreadable_file || (has_duplicate && context_.is_series_rule(outcome.number))) {
                outcome.held = false;
            }
        }
        std::ranges::stable_sort(result_.rules, {}, &RuleOutcome::number);
        result_.file = "series of " + format_count(files_.size(), "file");
        result_.files = files_;
        result_.store = store_;
        build_finding_groups(plan_, {}, result_);
        set_series_hints(cause_ids_, result_);
    }

    const Plan& plan_;
    const SeriesOrder& order_;
    std::vector<SeriesFile> files_;
    SeriesContext context_;
    std::shared_ptr<FindingStore> store_;
    SeriesPeriodCheck period_check_;
    std::vector<std::vector<std::size_t>> cause_ids_; ///< by file, then by the file's own id
    std::uint64_t total_size_ = 0;
    std::uint64_t checked_size_ = 0;
    Result result_;
};

/// Whether two passes would compare the same rows across files.
bool is_same_position(const SeriesFile& a, const SeriesFile& b) {
    const auto get_first_day = [](const Period& period) { return period.first; };
    return a.input_index == b.input_index && a.duplicate_of == b.duplicate_of &&
           a.period.transform(get_first_day) == b.period.transform(get_first_day);
}

} // namespace

Result check_series(const Plan& plan, const SeriesInputs& inputs, Output* clean_csv,
                    const RunOptions& run, const SeriesFileCheckerFactory& make_file_checker) {
    if (inputs.count == 0) {
        throw Error("a series needs at least one file");
    }
    SeriesOrder order(plan.schema(), inputs, run.thread_count);
    const std::vector<SeriesFile> estimated = order.sort_files();
    Result result = SeriesPass(plan, order, estimated).run(clean_csv, run, make_file_checker);
    if (!std::ranges::contains(result.causes, FindingCode::period_overlap, &FindingGroup::code)) {
        return result;
    }
    order.set_exact_periods(result.files);
    std::vector<SeriesFile> exact = order.sort_files();
    if (std::ranges::equal(exact, estimated, is_same_position)) {
        return result;
    }
    result = SeriesPass(plan, order, std::move(exact)).run(nullptr, run, make_file_checker);
    if (result.accepted) { // and `clean_csv` has the rows in another order
        throw Error("a file of the series changed while it was being read");
    }
    return result;
}

} // namespace rowcall

// Debits equal credits in each run of adjacent rows that share `per`. Only the current run is held.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "rules/balance.hpp"

namespace rowcall {
namespace {

class AdjacentBalanceRule : public Rule {
public:
    AdjacentBalanceRule(const RuleContext& context, const BalanceOptions& options)
        : Rule(context), options_(options) {}

private:
    /// The rows of the current run that share all group columns, which include any currency.
    struct RunPart {
        std::string key;
        Entry entry;
    };

    void merge_rows(RuleBatch& batch) override {
        const auto& is_excluded = batch.rows.is_excluded;
        std::size_t next_index = 0;
        const auto skip_to = [&](std::size_t index) { // a row that `when` rejects ends the run
            if (std::ranges::contains(
                    std::span(is_excluded).subspan(next_index, index - next_index), 0)) {
                end_run(batch.findings);
            }
            next_index = index + 1;
        };
        for_each_row(batch, [&](RowView row) {
            skip_to(row.index());
            return add_row(row, batch.findings);
        });
        skip_to(batch.rows.size());
    }

    RowOutcome add_row(RowView row, PendingFindings& findings) {
        if (!row.is_condition_known() ||
            !has_valid_group(row)) { // it may belong to this run or to the next
            is_run_complete_ = false;
            follows_unassigned_row_ = true;
            return RowOutcome::unchecked;
        }
        key_.clear();
        row.append_key(key_, spec().group_columns);
        auto part = std::ranges::find(parts_, key_.view(), &RunPart::key);
        if (part == parts_.end()) {
            run_key_.clear();
            row.append_key(run_key_, options_.per);
            if (!parts_.empty() && !parts_.front().key.starts_with(run_key_.view())) {
                end_run(findings);
            }
            part = parts_.insert(parts_.end(),
                                 {std::string(key_.view()),
                                  {.row = row.source().number, .line = row.source().line}});
        }
        is_run_complete_ = !std::exchange(follows_unassigned_row_, false) && is_run_complete_;
        last_row_ = row.source().number;
        const Sides sides = get_sides(row, options_.amounts);
        part->entry.sides += sides;
        return sides.is_known ? RowOutcome::checked : RowOutcome::unchecked;
    }

    void end_run(PendingFindings& findings) {
        for (const auto& [key, entry] : parts_) {
            if (is_run_complete_ && entry.sides.is_known && !entry.sides.get_excess().is_zero()) {
                const std::string rows = entry.row == last_row_
                                             ? fmt::format("row {} alone", entry.row)
                                             : fmt::format("rows {} to {}", entry.row, last_row_);
                const PendingFinding finding = make_unbalanced_finding(
                    spec(), key, entry,
                    key.empty()
                        ? fmt::format("The run of {}", rows)
                        : fmt::format("{}, in {},",
                                      describe_key(schema(), spec().group_columns, key), rows));
                findings.push_back(tag_finding(finding, finding.detail));
            }
        }
        parts_.clear();
        is_run_complete_ = true;
    }

    void report_final_findings(FindingStore& store) override {
        PendingFindings findings;
        end_run(findings);
        add_in_file_order(std::move(findings), store);
    }

    const BalanceOptions& options_;
    std::vector<RunPart> parts_;
    std::uint64_t last_row_ = 0;
    bool is_run_complete_ = true;
    bool follows_unassigned_row_ = false;
    ByteBuffer key_;
    ByteBuffer run_key_;
};

} // namespace

RuleFactory make_adjacent_balance_factory(BalanceOptions options) {
    return make_rule_factory<AdjacentBalanceRule>(std::move(options));
}

} // namespace rowcall

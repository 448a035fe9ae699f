#include "infer/draft_verifier.hpp"

#include <algorithm>
#include <ranges>

#include "engine/check_file.hpp"
#include "infer/skipped_lines.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// The index in `model.rules` of the rule that caused `group`.
std::optional<std::size_t> find_rule_index(const DraftModel& model, const Result& result,
                                           const FindingGroup& group) {
    const auto outcome =
        std::ranges::find(result.rules, group.rule.value_or(""), &RuleOutcome::rule);
    int number = 0; // counts the enabled rules, as the schema does
    for (std::size_t index = 0;
         group.rule && outcome != result.rules.end() && index < model.rules.size(); ++index) {
        if (model.rules[index].is_enabled && number++ == outcome->number) {
            return index;
        }
    }
    return std::nullopt;
}

ExpectedFailure make_expected_failure(const DraftModel& model, const SampleFile& file,
                                      const Result& result, const FindingGroup& group) {
    constexpr std::size_t max_example_count = 3;
    ExpectedFailure failure{.file = file.name,
                            .code = group.code,
                            .message = group.message,
                            .count = group.count,
                            .rule_index = find_rule_index(model, result, group)};
    const auto column =
        std::ranges::find(model.columns, group.column.value_or(""), &ColumnModel::name);
    if (column != model.columns.end()) {
        failure.column_index = static_cast<std::size_t>(column - model.columns.begin());
    }
    result.store->read({&group, 1}, [&](const Finding& finding) {
        failure.examples.push_back({finding.row, finding.cell(),
                                    escape_invalid_bytes(finding.value.value_or("")),
                                    std::string(finding.detail)});
        return failure.examples.size() < max_example_count;
    });
    return failure;
}

/// Declares the title lines of `file` if `result` has a `row-outside-table` among them.
bool declare_rejected_titles(DraftModel& model, const SampleFile& file, const Result& result) {
    bool has_changed = false;
    for (const FindingGroup& group : result.causes) {
        if (group.code == FindingCode::row_outside_table && group.severity == Severity::error) {
            result.store->read({&group, 1}, [&](const Finding& finding) {
                const auto line =
                    std::ranges::find(file.title_lines, finding.row, &SampleLine::number);
                has_changed |=
                    line != file.title_lines.end() && declare_title_line(model, file, *line);
                return finding.row <= file.layout.header_row;
            });
        }
    }
    return has_changed;
}

void drop_broken_tentative_rules(DraftModel& model) {
    for (std::size_t index = model.rules.size(); index-- > 0;) {
        const auto is_own = [&](const ExpectedFailure& failure) {
            return failure.rule_index == index;
        };
        // A line that only some of the files have cannot be required.
        const bool is_missing =
            std::ranges::any_of(model.failures, [&](const ExpectedFailure& failure) {
                return is_own(failure) && failure.code == FindingCode::missing_total &&
                       model.rules[index].kind == "stated";
            });
        if ((model.rules[index].is_tentative || is_missing) &&
            std::erase_if(model.failures, is_own) > 0) {
            model.rules.erase(model.rules.begin() + static_cast<std::ptrdiff_t>(index));
            for (ExpectedFailure& failure : model.failures) {
                if (failure.rule_index && *failure.rule_index > index) {
                    --*failure.rule_index;
                }
            }
        }
    }
}

} // namespace

std::vector<Result> check_draft(DraftModel& model, const ExecutionOptions& execution) {
    const Plan plan(model.load_schema(), {}, {}, Pass::further);
    std::vector<Result> results;
    model.failures.clear();
    for (const SampleFile& file : model.files) {
        const Result& result = results.emplace_back(check_file(plan, file.input, execution));
        for (const FindingGroup& group : result.causes) {
            if (group.severity == Severity::error) {
                model.failures.push_back(make_expected_failure(model, file, result, group));
            }
        }
    }
    return results;
}

Result verify_draft(DraftModel& model, const ExecutionOptions& execution) {
    constexpr std::uint64_t max_rechecked_line_count = 20'000;
    constexpr int max_round_count = 8;
    const bool is_small = std::ranges::all_of(model.files, [](const SampleFile& file) {
        return file.line_count <= max_rechecked_line_count;
    });
    for (int round = 1;; ++round) {
        const std::vector<Result> results = check_draft(model, execution);
        drop_broken_tentative_rules(model);
        bool has_changed = false;
        for (std::size_t index = 0; index < results.size() && round < max_round_count; ++index) {
            has_changed |= declare_rejected_titles(model, model.files[index], results[index]);
        }
        if (!has_changed || !is_small) {
            std::erase_if(model.failures, [&](const ExpectedFailure& failure) {
                return has_changed && failure.code == FindingCode::row_outside_table;
            });
            return results.front();
        }
    }
}

} // namespace rowcall

#include "engine/series_result.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "finding/catalogue.hpp"
#include "rules/tally.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// The item of `items` whose member `key` equals that of `item`; a new one if there is none.
template <class Item, class Key>
Item& find_or_add_item(std::vector<Item>& items, const Item& item, Key Item::* key) {
    const auto found = std::ranges::find(items, item.*key, key);
    if (found != items.end()) {
        return *found;
    }
    items.emplace_back().*key = item.*key;
    return items.back();
}

void add_groups(std::vector<Group>& groups, const std::vector<Group>& more) {
    groups.append_range(more);
    merge_equal_groups(groups);
}

void add_line_counts(LineCounts& counts, const LineCounts& more) {
    for (const auto member :
         {&LineCounts::total, &LineCounts::title, &LineCounts::header, &LineCounts::rows,
          &LineCounts::continued, &LineCounts::blank, &LineCounts::skipped, &LineCounts::footer}) {
        counts.*member += more.*member;
    }
}

void add_rule_outcomes(const Result& file, Result& series) {
    for (const RuleOutcome& outcome : file.rules) {
        RuleOutcome& sum = find_or_add_item(series.rules, outcome, &RuleOutcome::number);
        sum = {outcome.rule, sum.rows + outcome.rows, outcome.number, sum.broken || outcome.broken,
               sum.held && outcome.held};
    }
}

/// The inputs come first, in the order of the series.
void add_audit(const Audit& audit, Result& series) {
    if (!series.audit) {
        series.audit = audit;
        return;
    }
    std::vector<AuditFile>& files = series.audit->files;
    const auto is_input = [](const AuditFile& file) { return file.role == "input"; };
    files.insert(std::ranges::find_if_not(files, is_input), audit.files.begin(),
                 std::ranges::find_if_not(audit.files, is_input));
}

} // namespace

void add_file_figures(const Result& file, Result& series) {
    if (series.lines.total == 0) {
        series.schema = file.schema;
        series.layout = file.layout;
    } else {
        series.layout.hidden_rows += file.layout.hidden_rows;
    }
    series.rows.in_file += file.rows.in_file;
    add_line_counts(series.lines, file.lines);
    for (const ExcludedLine& line : file.excluded_lines) {
        const auto count =
            std::ranges::count(series.excluded_lines, line.kind, &ExcludedLine::kind);
        if (static_cast<std::size_t>(count) < ExcludedLine::max_count) {
            series.excluded_lines.push_back(line);
        }
    }
    add_totals(series.totals, file.totals);
    add_groups(series.currencies, file.currencies);
    for (const auto& filled : file.filled_down) {
        find_or_add_item(series.filled_down, filled, &PerColumn<std::uint64_t>::column).figure +=
            filled.figure;
    }
    for (const Tally& tally : file.tallies) {
        add_groups(find_or_add_item(series.tallies, tally, &Tally::column).groups, tally.groups);
    }
    if (file.months && series.months) {
        add_groups(series.months->groups, file.months->groups);
    } else if (file.months) {
        series.months = file.months;
    }
    if (file.period) {
        const Period period = series.period.value_or(*file.period);
        series.period = {std::min(period.first, file.period->first),
                         std::max(period.last, file.period->last)};
    }
    if (file.conversion) { // one converter serves all files, so its totals are cumulative
        series.conversion = file.conversion;
    }
    add_rule_outcomes(file, series);
    if (file.audit) {
        add_audit(*file.audit, series);
    }
}

void set_series_hints(std::span<const std::vector<std::size_t>> cause_ids, Result& series) {
    struct FirstHint {
        const SeriesFile* file = nullptr;
        const FindingGroup* cause = nullptr;
    };
    std::vector<FirstHint> first_hints(series.causes.size());
    for (std::size_t index = series.files.size(); index-- > 0;) {
        for (const FindingGroup& cause : series.files[index].result->causes) {
            first_hints[cause_ids[index][cause.id]] = {&series.files[index], &cause};
        }
    }
    for (FindingGroup& cause : series.causes) {
        const auto [file, first] = first_hints[cause.id];
        const std::string_view remedy = get_entry(cause.code).remedy;
        if (first == nullptr) {
            cause.hint = remedy;
        } else if (first->count == cause.count || first->hint.empty() || first->hint == remedy) {
            cause.hint = first->hint;
        } else { // it may state counts and values of that file alone
            cause.hint = fmt::format("In {}: {}", escape_for_display(file->file), first->hint);
        }
    }
}

} // namespace rowcall

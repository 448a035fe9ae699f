#include "engine/series_periods.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "value/digits.hpp"

namespace rowcall {
namespace {

std::string format_series_day(std::chrono::sys_days day) {
    return format_iso_date(to_day(day));
}

/// "2026-05", or "2026-05 to 2026-07"
std::string format_months(const Period& period) {
    const std::string first = format_series_day(period.first).substr(0, 7);
    const std::string last = format_series_day(period.last).substr(0, 7);
    return first == last ? first : fmt::format("{} to {}", first, last);
}

} // namespace

void SeriesPeriodCheck::add_file(std::size_t file_index, const MonthSet& months) {
    const SeriesFile& file = files_[file_index];
    if (file.duplicate_of) {
        store_.add({.code = FindingCode::duplicate_file,
                    .detail = fmt::format("It has the same {} as {}.",
                                          file.rows == 1 ? "row" : format_count(file.rows, "row"),
                                          files_[*file.duplicate_of].file)},
                   file_index);
        return;
    }
    for (const std::chrono::year_month month : months) {
        files_by_month_.try_emplace(month, file_index, file_index).first->second.last = file_index;
    }
    if (!file.period) {
        return;
    }
    if (last_day_ && file.period->first < *last_day_) {
        report_overlap(file_index, {file.period->first, std::min(file.period->last, *last_day_)});
    }
    if (!last_day_ || file.period->last > *last_day_) {
        last_day_ = file.period->last;
        last_day_file_index_ = file_index;
    }
}

void SeriesPeriodCheck::report_overlap(std::size_t file_index, const Period& period) {
    files_[file_index].overlap = period;
    store_.add(
        {.code = FindingCode::period_overlap,
         .detail = fmt::format("It starts on {}, but {} ends only on {}.",
                               format_series_day(period.first), files_[last_day_file_index_].file,
                               format_series_day(last_day_.value_or(period.last)))},
        file_index);
}

bool SeriesPeriodCheck::has_unbroken_rule(const SeriesFile& file) const {
    return std::ranges::any_of(file.result->rules, [&](const RuleOutcome& outcome) {
        const auto index = static_cast<std::size_t>(outcome.number);
        return index < schema_.rules.size() && !outcome.broken && outcome.rows > 0 &&
               (schema_.rules[index].balance_column || schema_.rules[index].kind == "sequence");
    });
}

std::vector<Period> SeriesPeriodCheck::report_gaps(const SeriesContext& series) {
    constexpr std::chrono::months one_month(1);
    std::vector<Period> gaps;
    if (schema_.file.allows_gaps || files_by_month_.empty()) {
        return gaps;
    }
    std::multimap<std::size_t, std::string> details; // by file index
    for (auto before = files_by_month_.begin(), after = std::next(before);
         after != files_by_month_.end(); before = after++) {
        const std::size_t earlier = before->second.last;
        const std::size_t later = after->second.first;
        const bool is_inside_file = earlier >= later;
        if (before->first + one_month == after->first ||
            (is_inside_file ? has_unbroken_rule(files_[later])
                            : series.is_unbroken_before(later))) {
            continue;
        }
        const Period& gap = gaps.emplace_back(
            std::chrono::sys_days((before->first + one_month) / 1),
            std::chrono::sys_days((after->first - one_month) / std::chrono::last));
        details.emplace(later, fmt::format("No row is dated {}, {}.", format_months(gap),
                                           is_inside_file ? "within this file's period"
                                                          : fmt::format("between {} and this file",
                                                                        files_[earlier].file)));
    }
    for (const auto& [file_index, detail] : details) {
        store_.add({.code = FindingCode::period_gap, .detail = detail}, file_index);
    }
    return gaps;
}

} // namespace rowcall

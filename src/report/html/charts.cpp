#include "report/html/charts.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "finding/finding_store.hpp"
#include "report/phrases.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// Only charts use floating point.
double compute_percentage(const Decimal& part, const Decimal& whole) {
    const Decimal a = part.abs().widen(whole.scale);
    const Decimal b = whole.widen(part.scale);
    return b.units == 0 ? 0 : 100 * static_cast<double>(a.units) / static_cast<double>(b.units);
}

TemplateObject make_bar(const Decimal& figure, const Decimal& max_figure) {
    return {{"figure", figure.to_grouped_string()},
            {"is_negative", figure.units < 0},
            {"width", fmt::format("{:.1f}", compute_percentage(figure, max_figure))}};
}

} // namespace

TemplateData make_bad_row_map(const Result& result) {
    const std::vector<bool>& is_bad = result.store->bad_row_map();
    if (result.store->bad_rows() == 0) {
        return false;
    }
    const std::uint64_t row_count = result.lines.total - result.lines.continued;
    const std::uint64_t slice_count = std::min<std::uint64_t>(row_count, 200);
    TemplateList slices;
    for (std::uint64_t slice = 0; slice < slice_count; ++slice) {
        const std::uint64_t first = slice * row_count / slice_count + 1;
        const std::uint64_t end = (slice + 1) * row_count / slice_count + 1;
        std::uint64_t bad_count = 0;
        for (auto row = static_cast<std::size_t>(first); row < end && row < is_bad.size(); ++row) {
            bad_count += is_bad[row] ? 1 : 0;
        }
        if (bad_count > 0) {
            const double opacity = 0.5 + compute_percentage({bad_count}, {end - first}) / 200;
            slices.emplace_back(TemplateObject{{"index", std::to_string(slice)},
                                               {"opacity", fmt::format("{:.2f}", opacity)},
                                               {"first", format_integer(first)},
                                               {"last", format_integer(end - 1)},
                                               {"bad_count", format_integer(bad_count)}});
        }
    }
    return TemplateObject{{"slice_count", std::to_string(slice_count)},
                          {"slices", slices},
                          {"row_count", format_integer(row_count)}};
}

TemplateData make_month_chart(const Result& result) {
    if (!result.months || result.months->groups.empty()) {
        return false;
    }
    std::vector<Group> groups = result.months->groups;
    std::ranges::stable_partition(groups, [](const Group& month) { return !month.value.empty(); });
    constexpr std::size_t max_amount_count = 3; // more would not fit a page
    Decimal max_row_count;
    Decimal max_amount;
    for (Group& month : groups) {
        month.totals.resize(std::min(month.totals.size(), max_amount_count));
        max_row_count = std::max(max_row_count, Decimal{month.rows});
        for (const auto& total : month.totals) {
            max_amount = std::max(max_amount, total.figure.abs());
        }
    }
    TemplateList headings{"rows"};
    for (const auto& total : groups.front().totals) {
        headings.emplace_back(escape_for_display(total.column));
    }
    TemplateList months;
    for (const Group& month : groups) {
        TemplateList bars{make_bar({month.rows}, max_row_count)};
        for (const auto& total : month.totals) {
            bars.emplace_back(make_bar(total.figure, max_amount));
        }
        months.emplace_back(
            TemplateObject{{"month", make_optional_text(month.value)}, {"bars", bars}});
    }
    return TemplateObject{{"column", escape_for_display(result.months->column)},
                          {"headings", headings},
                          {"months", months}};
}

TemplateData make_timeline(const Result& result) {
    if (result.files.empty() || !result.period) {
        return false;
    }
    const Period whole = *result.period;
    const auto format_share = [&](std::chrono::days length) {
        return fmt::format("{:.2f}", compute_percentage({length.count()},
                                                        {(whole.last - whole.first).count() + 1}));
    };
    const auto make_period_bar = [&](const char* kind, const Period& period) {
        return TemplateObject{
            {"kind", kind},
            {"left", format_share(period.first - whole.first)},
            {"width", format_share(period.last - period.first + std::chrono::days(1))},
            {"title", fmt::format("{} to {}", format_day(period.first), format_day(period.last))}};
    };
    std::multimap<std::chrono::sys_days, TemplateObject> tracks;
    for (const SeriesFile& file : result.files) {
        if (!file.period) {
            continue;
        }
        TemplateList bars{make_period_bar("period", *file.period)};
        std::string label = format_file_name(file.file);
        if (const auto overlap = file.duplicate_of ? file.period : file.overlap) {
            bars.emplace_back(make_period_bar("overlap", *overlap));
            label += file.duplicate_of ? " (duplicate)" : " (overlap)";
        }
        tracks.emplace(file.period->first, TemplateObject{{"label", label}, {"bars", bars}});
    }
    for (const Period& gap : result.gaps) {
        tracks.emplace(gap.first,
                       TemplateObject{{"label", "(gap)"}, {"bars", make_period_bar("gap", gap)}});
    }
    return TemplateObject{{"tracks", tracks | std::views::values | std::ranges::to<TemplateList>()},
                          {"first", format_day(whole.first)},
                          {"last", format_day(whole.last)}};
}

} // namespace rowcall

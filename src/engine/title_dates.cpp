#include "engine/title_dates.hpp"

#include <algorithm>
#include <expected>

#include <fmt/format.h>

#include "table/pipeline.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

const std::optional<TitleDateSource>& get_title_date_source(const Column& column) {
    static const std::optional<TitleDateSource> none;
    return column.format.dates.empty() ? none
                                       : column.format.dates.front().get_context().first_day_source;
}

struct TitleLine {
    PendingFinding location;
    std::string text;
    std::vector<std::string> date_cells; ///< of a workbook, in ISO 8601
};

/// The lines above the first row. Nullopt if the input has no table, which its check reports.
std::optional<std::vector<TitleLine>> read_title_lines(const InputPtr& input, const Schema& schema,
                                                       const ExecutionOptions& execution) {
    struct StopIteration : std::exception {};
    std::vector<TitleLine> lines;
    const auto collect = [&](const Batch& batch) {
        for (const Row& row : batch.non_data_rows) {
            if (row.kind == RowKind::header ||
                (!batch.rows.empty() && row.number > batch.rows.front().number)) {
                throw StopIteration();
            }
            lines.push_back({make_line_finding(row, FindingCode::bad_layout), row.get_raw_text()});
            for (const Cell& cell : row.cells()) {
                if (cell.kind == CellKind::date) {
                    lines.back().date_cells.emplace_back(cell.text);
                }
            }
        }
        if (!batch.rows.empty()) {
            throw StopIteration();
        }
    };
    try {
        TableReader table =
            open_table(input, schema, {.simd = execution.simd}, SecondCount::disabled);
        read_table(table, schema, 1, [&] { return collect; });
    } catch (const StopIteration&) {
        return lines;
    } catch (const FatalInputError&) {
        return std::nullopt;
    }
    return lines;
}

/// The date in the first of `lines` that `source` matches, or the finding for its absence.
std::expected<Day, PendingFinding> find_title_date(const std::vector<TitleLine>& lines,
                                                   const TitleDateSource& source,
                                                   const Column& column) {
    const Pattern pattern(source.pattern);
    const DateFormat format(source.format,
                            {.months = column.format.dates.front().get_context().months});
    for (const TitleLine& line : lines) {
        if (const auto text = pattern.capture(line.text)) {
            const bool is_date_cell = std::ranges::contains(line.date_cells, *text);
            if (const auto date_time =
                    is_date_cell ? DateFormat::iso_date().parse(text->substr(0, text->find('T')))
                                 : format.parse(trim(*text))) {
                return date_time->day;
            }
            PendingFinding finding = line.location;
            finding.detail = fmt::format(
                "The year of {} comes from {}, which is not a date in {}. Correct it, or the "
                "format in year_from.",
                quote_text(column.name), quote_text(*text), source.format);
            return std::unexpected(std::move(finding));
        }
    }
    return std::unexpected(PendingFinding{
        .code = FindingCode::bad_layout,
        .detail = fmt::format("The year of {} is unknown: no title line matches {}. Restore that "
                              "line, or change the pattern in year_from.",
                              quote_text(column.name), quote_text(source.pattern))});
}

} // namespace

bool needs_title_dates(const Schema& schema) {
    return std::ranges::any_of(schema.columns, [](const Column& column) {
        return get_title_date_source(column).has_value();
    });
}

TitleDates::TitleDates(const Plan& plan, const InputPtr& input, const ExecutionOptions& execution)
    : input_(make_seekable(input)),
      plan_(resolve_schema(plan.schema(), execution), plan.options(), plan.get_references(),
            plan.pass()) {}

Schema TitleDates::resolve_schema(Schema schema, const ExecutionOptions& execution) {
    const auto lines = read_title_lines(input_, schema, execution);
    for (Column& column : schema.columns) {
        const auto source = get_title_date_source(column);
        if (!source) {
            continue;
        }
        // Without the date, the cells are still checked, in a year that allows every day.
        Day first_day = make_day(placeholder_year, 1, 1);
        if (lines) {
            const auto day = find_title_date(*lines, *source, column);
            first_day = day.value_or(first_day);
            if (!day) {
                findings_.push_back(day.error());
            }
        }
        for (DateFormat& format : column.format.dates) {
            format = DateFormat(format.source(),
                                {.months = format.get_context().months, .first_day = first_day});
        }
    }
    return schema;
}

void TitleDates::finish(FindingStore& store, Result& /*result*/) {
    for (const PendingFinding& finding : findings_) {
        store.add(finding);
    }
}

} // namespace rowcall

#include "input/xlsx/open_workbook.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "input/archive/decompression.hpp"
#include "input/input_format.hpp"
#include "input/xlsx/merged_ranges.hpp"
#include "input/xlsx/sheet_block_parser.hpp"
#include "input/xlsx/xml.hpp"
#include "table/pipeline.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/cell_display.hpp"

namespace rowcall {
namespace {

using Book = std::shared_ptr<const Workbook>;

/// A sheet as a table with no header, whose rows may have any shape.
TableReader open_sheet(const Book& book, const Sheet& sheet, const ExecutionOptions& execution,
                       const BlockCallback& on_block, TotalsScope totals_scope) {
    const auto merged_ranges = std::make_shared<MergedRanges>(book, sheet);
    TableReader table{
        .layout = {.sheet = sheet.name},
        .parser = std::make_unique<SheetBlockParser>(book, execution.simd, std::move(totals_scope)),
        .blocks = std::make_unique<BlockReader>(
            merged_ranges->observe(book->package().open_part(sheet.part, execution.on_progress)),
            execution.block_size, on_block),
        .find_merged_ranges = std::bind_front(&MergedRanges::find_in_field, merged_ranges)};
    if (!xml::enter_element(*table.blocks, table.head, "sheetData")) {
        table.head.prepend("</sheetData>");
    }
    return table;
}

TotalsScope make_totals_scope(const Workbook& book, const Sheet& sheet, const Header& header) {
    TotalsScope scope{
        .is_declared = header.map_fields_to_columns() |
                       std::views::transform([](auto column) { return column.has_value(); }) |
                       std::ranges::to<std::vector>(),
        .totals_rows = book.read_totals_rows(sheet)};
    std::erase_if(scope.totals_rows, [&](const CellRange& range) {
        return std::ranges::none_of(
            header.fields, [&](auto field) { return field && range.contains_field(*field); });
    });
    return scope;
}

/// Calls `visit` for each row of `sheet` that is not blank, in order, until it returns false.
void visit_rows(const Book& book, const Sheet& sheet,
                const std::function<bool(const Row&)>& visit) {
    struct StopIteration : std::exception {};
    TableReader table = open_sheet(book, sheet, {.block_size = 32 << 10}, {}, {});
    const auto work = [&](const Batch& batch) {
        for (const auto* rows : {&batch.non_data_rows, &batch.rows}) {
            if (!std::ranges::all_of(*rows, visit)) {
                throw StopIteration();
            }
        }
    };
    try {
        read_table(table, Schema(), 1, [&] { return work; });
    } catch (const StopIteration&) {
        return;
    }
}

/// A date or number in a header is named as it is displayed ("Jan-26") or as it is stored.
Header match_header_row(const Row& row, const HeaderMatcher& matcher) {
    Header as_stored = matcher.match(row);
    const std::vector<Cell> cells = row.cells();
    if (std::ranges::all_of(cells, [](const Cell& cell) { return cell.format == nullptr; })) {
        return as_stored;
    }
    RowBuilder builder;
    for (const Cell& cell : cells) {
        builder.add({format_displayed(cell)});
    }
    Header as_displayed = matcher.match(builder.finish(0, std::nullopt));
    return as_displayed.is_better_than(as_stored) ? as_displayed : as_stored;
}

struct SheetHeader {
    const Sheet* sheet;
    Header header;
    std::uint64_t row = 0;
    bool has_content = false;
};

SheetHeader find_header(const Book& book, const Sheet& sheet, const Schema& schema,
                        const HeaderMatcher& matcher) {
    SheetHeader best{&sheet, matcher.none()};
    const std::uint64_t declared_row = schema.file.header_row.value_or(0);
    visit_rows(book, sheet, [&](const Row& row) {
        best.has_content = true;
        if (row.number > std::max(header_search_lines, declared_row)) {
            return false;
        }
        if (Header header =
                schema.file.header ? match_header_row(row, matcher) : matcher.match_by_position();
            header.is_better_than(best.header) ||
            (row.number == declared_row && header.found > 0 &&
             (header.complete || !best.header.is_better_than(header)))) {
            best.header = std::move(header);
            best.row = schema.file.header ? row.number : 0;
        }
        return !best.header.complete || row.number < declared_row;
    });
    return best;
}

std::string join_names(const std::vector<const Sheet*>& sheets) {
    return join_list(sheets | std::views::transform([](const Sheet* sheet) {
                         return quote_text(sheet->name);
                     }) | std::ranges::to<std::vector>(),
                     "and");
}

/// The declared sheet, or else all that are visible and not ignored.
std::vector<const Sheet*> get_candidate_sheets(const Workbook& book, const FileOptions& options) {
    const std::optional<std::string>& declared = options.sheet;
    std::vector<const Sheet*> all;
    std::vector<const Sheet*> candidates;
    for (const Sheet& sheet : book.sheets()) {
        all.push_back(&sheet);
        if (sheet.name == declared) {
            return {&sheet};
        }
        if (declared ? fold_name(sheet.name) == fold_name(*declared)
                     : sheet.is_visible && sheet.name != summary_sheet_name &&
                           !options.ignores_sheet(sheet.name)) {
            candidates.push_back(&sheet);
        }
    }
    if (declared && candidates.empty()) {
        throw FatalInputError(FindingCode::missing_sheet,
                              fmt::format("There is no sheet {}. The workbook has {}.",
                                          quote_text(*declared), join_names(all)));
    }
    return candidates;
}

SheetHeader choose_sheet(const Book& book, const std::vector<const Sheet*>& sheets,
                         const Schema& schema) {
    const HeaderMatcher matcher(schema);
    std::optional<SheetHeader> best;
    std::vector<const Sheet*> fitting;
    for (const Sheet* sheet : sheets) {
        SheetHeader found = find_header(book, *sheet, schema, matcher);
        if (found.header.complete) {
            fitting.push_back(sheet);
        }
        if (found.has_content && (!best || found.header.is_better_than(best->header))) {
            best = std::move(found);
        }
    }
    if (fitting.size() > 1) {
        throw FatalInputError(
            FindingCode::ambiguous_sheet,
            fmt::format("The sheets {} all fit the schema. Name one with --sheet.",
                        join_names(fitting)));
    }
    if (!best) {
        throw FatalInputError(FindingCode::empty_file,
                              schema.file.sheet
                                  ? "The sheet is empty."
                                  : "No visible sheet of the workbook has any content.");
    }
    return *best;
}

TableReader open_workbook(DetectedInput input, const Schema& schema,
                          const ExecutionOptions& execution, const BlockCallback& on_block) {
    const Book book = std::make_shared<Workbook>(std::move(input.source));
    const std::vector<const Sheet*> sheets = get_candidate_sheets(*book, schema.file);
    SheetHeader found = choose_sheet(book, sheets, schema);

    TableReader table = open_sheet(book, *found.sheet, execution, on_block,
                                   make_totals_scope(*book, *found.sheet, found.header));
    table.header = std::move(found.header);
    table.shape = RowShape(schema, table.header, true);
    table.preamble = {.title_lines = found.row > 0 ? found.row - 1 : 0,
                      .has_header = found.row > 0};
    for (const Sheet& sheet : book->sheets()) {
        if (&sheet != found.sheet && sheet.name != summary_sheet_name &&
            sheet.name != list_sheet_name) {
            table.layout.other_sheets.push_back(sheet.name);
            table.other_sheets.push_back(
                {sheet.name, !sheet.is_visible, std::bind_front(visit_rows, book, sheet)});
        }
    }
    if (schema.file.header && schema.file.header_row && schema.file.header_row != found.row) {
        table.findings.push_back(make_header_row_finding(*schema.file.header_row, found.row));
    }
    return table;
}

std::vector<Preview> preview_workbook(DetectedInput input, const FileOptions& options) {
    const Book book = std::make_shared<Workbook>(std::move(input.source));
    std::vector<Preview> previews;
    for (const Sheet* sheet : get_candidate_sheets(*book, options)) {
        Preview& preview = previews.emplace_back(Preview{.layout = {.sheet = sheet->name}});
        std::size_t cell_count = 0;
        visit_rows(book, *sheet, [&](const Row& row) {
            preview.add(row);
            cell_count += row.fields;
            return row.number < header_search_lines + options.header_row.value_or(0) &&
                   cell_count < 8 * max_columns;
        });
    }
    return previews;
}

} // namespace

const InputFormat workbook_format{
    .detect = [](std::string_view prefix) { return prefix.starts_with(zip_signature); },
    .open = open_workbook,
    .preview = preview_workbook,
    .make_counter = make_sheet_row_counter,
    .properties = {.has_typed_cells = true}};

} // namespace rowcall

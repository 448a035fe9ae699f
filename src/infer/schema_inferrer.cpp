// Inference reads a large file twice. The first pass profiles the cells and keeps a sample, on
// which the rules are probed. The second is a real check against the draft, and finds what will
// fail.
#include "infer/schema_inferrer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "infer/column_inference.hpp"
#include "infer/draft_verifier.hpp"
#include "infer/proposals.hpp"
#include "infer/skipped_lines.hpp"
#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

void merge_file_settings(DraftModel& model) {
    model.file_settings = model.files.front().file_settings;
    for (const SampleFile& file : model.files) {
        if (file.layout.has_short_rows) {
            put_setting(model.file_settings, make_flag_setting("short_rows"));
        }
        if (file.count_rows() == 0) {
            put_setting(model.file_settings, make_integer_setting("min_rows", 0));
        }
        if (!file.layout.other_sheets.empty()) {
            const auto names = file.layout.other_sheets | std::views::transform(quote_text) |
                               std::ranges::to<std::vector>();
            model.notes.push_back(fmt::format("{}: only the declared sheet is checked, and not {}.",
                                              file.name, join_list(names, "or")));
        }
    }
    if (find_setting(model.file_settings, "short_rows") != nullptr) {
        model.notes.emplace_back(
            "Rows omit their last fields when those are empty, so short_rows allows that.");
    }
}

/// The unverified draft of `files`.
DraftModel make_draft_model(std::vector<SampleFile> files) {
    DraftModel model{.files = std::move(files)};
    merge_file_settings(model);
    infer_columns(model);
    std::vector<TypedSample> samples = make_typed_samples(model, model.load_schema());
    propose_signs(model, samples);
    propose_currencies(model, samples);
    const std::optional<Movement> movement = propose_running_balance(model, samples);
    if (!movement) {
        propose_balance(model, samples);
    }
    propose_unique_keys(model, samples);
    declare_skipped_lines(model,
                          propose_control_rules(model, model.load_schema(), samples, movement));
    return model;
}

/// Ranks the layouts of `input`. If its first lines have no dates or amounts, they may all be title
/// lines, so the preview is extended.
std::vector<TableLayout> find_table_layouts(const InputPtr& input, FileOptions options) {
    constexpr std::uint64_t max_title_line_count = 9000;
    const std::optional<std::uint64_t> header_row = options.header_row;
    const std::vector<Preview> previews = preview_table(input, options);
    std::vector<TableLayout> layouts = rank_table_layouts(previews, header_row);
    const TableLayout& best = layouts.front();
    if (header_row || best.fields.size() > 2 || best.has_class(CellClass::date) ||
        best.has_class(CellClass::amount) ||
        std::ranges::none_of(previews, [](const Preview& preview) {
            return 2 * preview.rows.size() > header_search_lines;
        })) {
        return layouts;
    }
    options.header_row = max_title_line_count;
    return rank_table_layouts(preview_table(input, options), std::nullopt);
}

/// A complete reading of one file: a layout, the draft for it, and how the checker judges the two.
struct ScoredDraft {
    DraftModel model;
    bool has_mostly_bad_rows = false;
    std::uint64_t typed_cell_count = 0; ///< dates and amounts in rows without an error
};

ScoredDraft score_draft(SampleFile file, const ExecutionOptions& execution) {
    std::vector<SampleFile> files;
    files.push_back(std::move(file));
    ScoredDraft draft{make_draft_model(std::move(files))};
    const RowCounts rows = verify_draft(draft.model, execution).rows;
    const auto typed_count =
        std::ranges::count_if(draft.model.columns, [](const ColumnModel& column) {
            return is_date(column.inferred.type) || is_amount(column.inferred.type);
        });
    draft.has_mostly_bad_rows = 2 * rows.bad > rows.in_file;
    draft.typed_cell_count =
        (rows.in_file - std::min(rows.bad, rows.in_file)) * static_cast<std::uint64_t>(typed_count);
    return draft;
}

/// Drafts the best layout. If the checker rejects most rows of a small file under it, the close
/// alternatives are drafted and checked too, and the one with the most typed cells wins.
DraftModel select_draft(const InputPtr& input, std::span<const TableLayout> layouts,
                        const FileOptions& given, const ExecutionOptions& execution) {
    constexpr std::size_t max_alternative_count = 3;
    ScoredDraft best =
        score_draft(read_sample_file(input, layouts.front(), given, execution), execution);
    for (const TableLayout& layout : layouts.subspan(1) | std::views::take(max_alternative_count)) {
        // An alternative may not improve its score by leaving out bad rows.
        const SampleFile& file = best.model.files.front();
        if (best.has_mostly_bad_rows && file.is_complete() &&
            2 * layout.score >= layouts.front().score &&
            layout.delimiter != file.layout.delimiter) {
            ScoredDraft alternative =
                score_draft(read_sample_file(input, layout, given, execution), execution);
            if (alternative.typed_cell_count > best.typed_cell_count) {
                best = std::move(alternative);
            }
        }
    }
    return std::move(best.model);
}

} // namespace

DraftModel infer_schema(const std::vector<InputPtr>& inputs, const FileOptions& given,
                        const ExecutionOptions& execution) {
    if (inputs.empty()) {
        throw Error("a draft needs at least one input file");
    }
    std::vector<SampleFile> files;
    for (const InputPtr& source : inputs) {
        try {
            const InputPtr input = make_seekable(source);
            const std::vector<TableLayout> layouts = find_table_layouts(input, given);
            if (inputs.size() == 1) {
                return select_draft(input, layouts, given, execution);
            }
            files.push_back(read_sample_file(input, layouts.front(), given, execution));
        } catch (const FatalInputError& error) {
            const std::string message = fmt::format("{}: {} [{}]", get_display_name(*source),
                                                    error.what(), get_name(error.code()));
            if (error.code() == FindingCode::bad_encoding) {
                throw EncodingError(message);
            }
            throw Error(message);
        }
    }
    DraftModel model = make_draft_model(std::move(files));
    verify_draft(model, execution);
    return model;
}

} // namespace rowcall

#include "infer/sample_file.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "infer/vocabulary.hpp"
#include "loader/schema_loader.hpp"
#include "table/pipeline.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "util/input_sources.hpp"
#include "value/cell_display.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// A column cannot be located by name if it is the first and has no header.
bool needs_positions(const TableLayout& layout) {
    const FieldLayout& first = layout.fields.front();
    return layout.header_row != 0 && first.header.empty() &&
           (first.cell_class == CellClass::date || first.cell_class == CellClass::amount);
}

Settings make_file_settings(const TableLayout& layout, const FileOptions& given) {
    Settings settings;
    const auto add_if = [&](bool is_needed, ConfigNode setting) {
        if (is_needed) {
            settings.push_back(std::move(setting));
        }
    };
    const char delimiter = layout.delimiter.value_or(',');
    // The checker finds the delimiter by the header, but a header of one column fits any.
    const bool hides_delimiter =
        layout.header_row == 0 || layout.fields.size() == 1 || needs_positions(layout);
    add_if(layout.delimiter && (given.delimiter || (delimiter != ',' && hides_delimiter)),
           make_text_setting("delimiter", delimiter == '\t' ? "tab" : std::string{delimiter}));
    add_if(!given.encoding.empty(), make_text_setting("encoding", given.encoding));
    add_if(layout.sheet && (given.sheet || !layout.other_sheets.empty()),
           make_text_setting("sheet", layout.sheet.value_or("")));
    add_if(layout.header_row == 0, make_flag_setting("header", false));
    add_if(given.header_row || needs_positions(layout) || layout.header_row > header_search_lines,
           make_integer_setting("header_row", static_cast<std::int64_t>(layout.header_row)));
    add_if(needs_positions(layout), make_text_setting("match_columns", "position"));
    add_if(layout.has_trailing_delimiter, make_flag_setting("trailing_delimiter"));
    add_if(layout.has_short_rows, make_flag_setting("short_rows"));
    return settings;
}

std::vector<SampleField> name_fields(const TableLayout& layout) {
    std::map<std::string, int> header_counts;
    for (const FieldLayout& field : layout.fields) {
        ++header_counts[fold_name(field.header)];
        if (!is_valid_utf8(field.header)) {
            throw FatalInputError(FindingCode::bad_encoding,
                                  fmt::format("The header {} is not UTF-8. Specify the file's "
                                              "encoding, such as --encoding windows-1252.",
                                              quote_text(field.header)));
        }
    }
    const auto make_unused_name = [&](std::string name) {
        while (!header_counts.try_emplace(fold_name(name), 1).second) {
            name += '\'';
        }
        return name;
    };
    const bool is_by_position = layout.header_row == 0 || needs_positions(layout);
    std::map<std::string, int> occurrences;
    std::vector<SampleField> fields;
    for (std::size_t index = 0; index < layout.fields.size(); ++index) {
        const std::string& header = layout.fields[index].header;
        const std::string key = fold_name(header);
        SampleField field{.field = index, .name = header, .evidence = {.header = header}};
        if (key.empty()) {
            // `after` locates a column through its left neighbour, so the gap must be declared too.
            const auto gap = std::span(layout.fields).subspan(index) |
                             std::views::take_while(
                                 [](const FieldLayout& other) { return other.header.empty(); });
            if (!is_by_position && (fields.empty() || fields.back().field + 1 != index ||
                                    std::ranges::none_of(gap, &FieldLayout::has_content))) {
                continue;
            }
            field.name = make_unused_name("column " + format_column_letters(index));
            if (!is_by_position) {
                field.placement = {make_text_setting("after", fields.back().name)};
            }
        } else if (header_counts[key] > 1) {
            const int occurrence = ++occurrences[key];
            field.name = make_unused_name(fmt::format("{} ({})", header, occurrence));
            if (!is_by_position) {
                field.placement = {make_list_setting("aliases", {&header, 1}),
                                   make_integer_setting("occurrence", occurrence)};
            }
        }
        fields.push_back(std::move(field));
    }
    return fields;
}

/// A schema in which every column is text.
Schema make_scan_schema(const SampleFile& file) {
    ConfigNode columns = make_list_setting("column", {});
    for (const SampleField& field : file.fields) {
        Settings settings = field.placement;
        settings.push_back(make_text_setting("name", field.name));
        columns.items.push_back(make_table_setting("column", std::move(settings)));
    }
    return build_schema(
        make_table_setting("", {make_table_setting("file", file.file_settings), columns}),
        "the draft");
}

/// Whether a workbook's number means what it displays: a code, a percentage, a debit or credit.
bool is_read_as_displayed(const Cell& cell) {
    const FormatSection* section = cell.kind == CellKind::number ? find_section(cell) : nullptr;
    return section != nullptr &&
           (cell.format->is_identifier() || section->percent_count > 0 || section->has_sign_word());
}

/// `text` with the padding that a profiler needs. The result is a view of `buffer`.
std::string_view add_padding(std::string_view text, std::string& buffer) {
    buffer.assign(simd_padding, ' ').append(text).append(simd_padding, ' ');
    return std::string_view(buffer).substr(simd_padding, text.size());
}

SampleLine make_sample_line(const Row& row, std::uint64_t ordinal) {
    SampleLine line{.number = row.number,
                    .ordinal = ordinal,
                    .raw_text = row.get_raw_text(),
                    .has_wrong_width = row.parse_error == ParseError::field_count,
                    .has_stray_quote = row.parse_error > ParseError::field_count};
    for (const Cell& cell : row.cells()) {
        const bool is_displayed = is_read_as_displayed(cell);
        line.texts.push_back(is_displayed ? format_displayed(cell, DisplayPrecision::full)
                                          : std::string(cell.text));
        line.kinds.push_back(is_displayed ? CellKind::text : cell.kind);
    }
    line.classes = classify_cells(line.texts);
    return line;
}

/// Profiles the rows of a file in parallel, and sets aside the lines that need a role.
class TableScanner {
public:
    explicit TableScanner(SampleFile& file) : file_(file), retained_profilers_(make_profilers()) {
        for (std::size_t field = 0; field < file.layout.fields.size(); ++field) {
            const FieldLayout& info = file.layout.fields[field];
            if (std::ranges::contains(file.fields, field, &SampleField::field)) {
                if (info.is_anchor) {
                    anchor_fields_.push_back(field);
                } else if (info.cell_class == CellClass::amount) {
                    sparse_amount_fields_.push_back(field);
                }
            }
        }
    }

    void scan(const ExecutionOptions& execution) {
        const Schema schema = make_scan_schema(file_);
        TableReader table = open_table(file_.input, schema, execution, SecondCount::disabled);
        if (std::ranges::contains(table.header.fields, std::optional<std::size_t>())) {
            throw FatalInputError(FindingCode::missing_column,
                                  "No header could be located. Specify its row with --header-row.");
        }
        read_table(table, schema, execution.threads, [&]() -> BatchWorker {
            const std::lock_guard lock(mutex_);
            return [this, &profilers = worker_profilers_.emplace_back(make_profilers()),
                    rows = std::vector<const Row*>()](const Batch& batch) mutable {
                scan_batch(batch, rows, profilers);
            };
        });
        for (auto& [ordinal, line] : retained_lines_) {
            file_.lines.push_back(std::move(line));
        }
        std::ranges::sort(file_.title_lines, {}, &SampleLine::number);
        assign_line_roles(file_.lines, file_.layout);
        for (const SampleLine& line : file_.lines) {
            if (line.role == LineRole::data) {
                profile_line(line, true);
            }
        }
        worker_profilers_.push_back(std::move(retained_profilers_));
        for (const Profilers& profilers : worker_profilers_) {
            for (std::size_t column = 0; column < profilers.size(); ++column) {
                file_.fields[column].evidence.profile.merge(profilers[column].make_profile());
            }
        }
    }

private:
    using Profilers = std::vector<ColumnProfiler>;
    static constexpr std::size_t max_retained_count = 4 * sample_line_count;

    Profilers make_profilers() const {
        Profilers profilers;
        for (const SampleField& field : file_.fields) {
            const FieldLayout& info = file_.layout.fields[field.field];
            const bool has_date_name =
                has_term(info.header, Term::date) && !has_money_name(info.header);
            profilers.emplace_back(ColumnProfiler::Options{
                .counts_values = !info.is_prose || !has_term(info.header, Term::party),
                .counts_shapes = !info.is_prose,
                .tries_weak_dates = has_date_name || info.cell_class == CellClass::date});
        }
        return profilers;
    }

    /// A cheap test that passes nearly all rows, and no heading, total or balance line.
    bool is_regular(const Row& row) const {
        const auto has_digit = [&](std::size_t field) {
            return std::ranges::any_of(row.cell(field).text, is_digit);
        };
        return row.parse_error == ParseError::none &&
               std::ranges::all_of(anchor_fields_, has_digit) &&
               (sparse_amount_fields_.size() != 2 ||
                std::ranges::any_of(sparse_amount_fields_, has_digit));
    }

    void scan_batch(const Batch& batch, std::vector<const Row*>& rows, Profilers& profilers) {
        rows.clear();
        std::string padded;
        std::uint64_t ordinal = batch.rows_before;
        for (const Row& row : batch.rows) {
            if (ordinal < sample_line_count || batch.is_last ||
                (!is_regular(row) && ordinal < retention_end_.load(std::memory_order_relaxed))) {
                retain_line(make_sample_line(row, ordinal), batch.is_last);
            } else if (row.parse_error == ParseError::none) {
                rows.push_back(&row);
            }
            ++ordinal;
        }
        for (std::size_t column = 0; column < profilers.size(); ++column) {
            const std::size_t field = file_.fields[column].field;
            for (const Row* row : rows) {
                const Cell cell = row->cell(field);
                profilers[column].add_cell(
                    cell.format != nullptr && is_read_as_displayed(cell)
                        ? Cell{add_padding(format_displayed(cell, DisplayPrecision::full), padded)}
                        : cell);
            }
        }
        const std::lock_guard lock(mutex_);
        file_.line_count += batch.rows.size();
        for (const Row& row : batch.non_data_rows) {
            if (row.kind == RowKind::title) {
                file_.title_lines.emplace_back(make_sample_line(row, 0)).role = LineRole::title;
            }
        }
    }

    /// Keeps the earliest lines and the last, whichever thread comes first.
    void retain_line(SampleLine line, bool is_last) {
        const std::lock_guard lock(mutex_);
        has_last_line_ = has_last_line_ || is_last;
        const std::uint64_t ordinal = line.ordinal;
        retained_lines_.emplace(ordinal, std::move(line));
        if (retained_lines_.size() > max_retained_count + (has_last_line_ ? 1 : 0)) {
            const auto latest = std::prev(retained_lines_.end(), has_last_line_ ? 2 : 1);
            retention_end_ = latest->first;
            if (!latest->second.has_wrong_width && !latest->second.has_stray_quote) {
                profile_line(latest->second, false);
            }
            retained_lines_.erase(latest);
        }
    }

    void profile_line(const SampleLine& line, bool is_example) {
        std::string padded;
        for (std::size_t column = 0; column < file_.fields.size(); ++column) {
            const std::size_t field = file_.fields[column].field;
            const std::string_view text = line.get_text(field);

            retained_profilers_[column].add_cell(
                {add_padding(text, padded),
                 field < line.kinds.size() ? line.kinds[field] : CellKind::text});
            if (is_example && !text.empty() && line.ordinal < sample_line_count) {
                file_.fields[column].evidence.values.emplace_back(text);
            }
        }
    }

    SampleFile& file_;
    std::vector<std::size_t> anchor_fields_;
    std::vector<std::size_t> sparse_amount_fields_;
    std::atomic<std::uint64_t> retention_end_ = UINT64_MAX; ///< later irregular lines are rows

    std::mutex mutex_; ///< guards the members below, and `file_`
    std::deque<Profilers> worker_profilers_;
    Profilers retained_profilers_;
    std::map<std::uint64_t, SampleLine> retained_lines_; ///< by ordinal
    bool has_last_line_ = false;
};

} // namespace

std::uint64_t SampleFile::count_rows() const {
    return line_count - static_cast<std::uint64_t>(
                            std::ranges::count_if(lines, std::not_fn(&SampleLine::is_row)));
}

SampleFile read_sample_file(const InputPtr& input, TableLayout layout, const FileOptions& given,
                            const ExecutionOptions& execution) {
    SampleFile file{.name = get_display_name(*input), .input = input, .layout = std::move(layout)};
    file.file_settings = make_file_settings(file.layout, given);
    file.fields = name_fields(file.layout);
    TableScanner(file).scan(execution);
    return file;
}

} // namespace rowcall

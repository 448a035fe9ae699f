#include "reconcile/input_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "convert/column_converter.hpp"
#include "engine/check_file.hpp"
#include "engine/reference_files.hpp"
#include "engine/title_dates.hpp"
#include "finding/finding_store.hpp"
#include "reconcile/column_pairs.hpp"
#include "table/pipeline.hpp"
#include "util/input_sources.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

Schema make_comparison_schema(Schema schema, const std::vector<std::string>& ignored_columns) {
    for (Column& column : schema.columns) {
        column.optional = column.optional || contains_name(ignored_columns, column.name);
    }
    schema = remove_constraints(std::move(schema), {"total", "stated", "tally"});
    schema.file.extra_columns = ExtraColumns::warn; // the findings name the undeclared columns
    return schema;
}

/// Whether the position or the meaning of the rows depends on the lines above the header.
bool needs_title_lines(const Schema& schema) {
    return schema.file.header_row || schema.file.exact.title || needs_title_dates(schema);
}

} // namespace

InputTable::InputTable(const InputPtr& input, const Schema& schema,
                       std::vector<ColumnIndex> compared_columns,
                       const std::vector<std::string>& ignored_columns, ExecutionOptions execution)
    : input_(make_seekable(input)),
      plan_(make_comparison_schema(schema, ignored_columns), {.by_month = true}),
      compared_columns_(std::move(compared_columns)),
      compares_datetimes_(!schema.find_columns(Type::datetime).empty()),
      has_total_rows_(schema.file.has_total_rows),
      execution_(std::move(execution)) {}

std::string_view InputTable::get_compared_cell(const UnmatchedRow& row, std::size_t index) const {
    const std::optional<std::size_t> field = fields_[compared_columns_[index]];
    return field ? find_packed_cell(row.cells, *field) : "";
}

std::vector<std::string> InputTable::find_uncompared_columns() const {
    std::vector<std::string> names;
    for (ColumnIndex index = 0; index < get_schema().columns.size(); ++index) {
        if (!std::ranges::contains(compared_columns_, index)) {
            names.push_back(get_schema().columns[index].name);
        }
    }
    for (const FindingGroup& cause : result_.causes) {
        if (cause.code == FindingCode::extra_column) {
            result_.for_each_finding(cause, [&](const Finding& finding) {
                const std::string_view name = trim(finding.value.value_or(""));
                names.push_back(name.empty()
                                    ? "column " + format_column_letters(finding.field.value_or(0))
                                    : std::string(name));
            });
        }
    }
    return names;
}

/// A datetime's key is its instant, as if a missing offset were UTC. Here, one with an offset gets
/// a text key, so that it never equals one without.
void InputTable::append_row_key(ByteBuffer& key, RowView row) const {
    if (!compares_datetimes_) {
        row.append_key(key, compared_columns_);
        return;
    }
    for (const ColumnIndex column : compared_columns_) {
        if (get_schema().columns[column].type() == Type::datetime &&
            row.state(column) == CellState::valid && row.date_time(column).offset) {
            append_key(key, format_iso_instant(row.number(column)) + 'Z');
        } else {
            row.append_key(key, column);
        }
    }
}

InputTable::PackedRows InputTable::pack_rows(std::vector<RowView> rows) const {
    PackedRows packed{.rows = std::move(rows)};
    for (const RowView& row : packed.rows) {
        append_row_key(packed.bytes, row);
        packed.offsets.push_back(packed.bytes.size());
        pack_cells(packed.bytes, row.source());
        packed.offsets.push_back(packed.bytes.size());
    }
    return packed;
}

void InputTable::store_data_rows(const Batch& batch, const PackedRows& packed) {
    const auto get_part = [&](std::size_t index) {
        return packed.bytes.view().substr(packed.offsets[index],
                                          packed.offsets[index + 1] - packed.offsets[index]);
    };
    std::size_t tracked_count = 0;
    for (std::size_t index = 0; index < packed.rows.size(); ++index) {
        const RowView& row = packed.rows[index];
        formatter_->track_fill_down(batch, std::exchange(tracked_count, row.index()), row.index());
        unmatched_rows_.add({.number = row.source().number,
                             .csv_line = formatter_->format_data_row(row.source()),
                             .key = get_part(2 * index),
                             .cells = get_part(2 * index + 1)});
    }
    formatter_->track_fill_down(batch, tracked_count, batch.rows.size());
}

void InputTable::store_other_row(UnmatchedRows& destination, const Row& row,
                                 std::string_view problem) {
    cells_.clear();
    pack_cells(cells_, row);
    destination.add({.number = row.number,
                     .problem = problem,
                     .csv_line = formatter_->format_other_row(row),
                     .cells = cells_.view()});
}

void InputTable::store_head_line(const Row& row) {
    const bool is_header = row.kind == RowKind::header && get_schema().file.header;
    if (has_header_line_ || (!is_header && row.kind != RowKind::title)) {
        return;
    }
    if (needs_title_lines(get_schema())) {
        head_lines_.resize(static_cast<std::size_t>(row.number - 1)); // blank lines count as rows
    } else if (!is_header) {
        return;
    }
    head_lines_.emplace_back(formatter_->format_other_row(row));
    has_header_line_ = is_header;
}

void InputTable::start(const TableReader& table) {
    fields_ = table.header.fields;
    formatter_.emplace(get_schema(), table);
}

void InputTable::process_batch(BatchContext& context) const {
    const TypedBatch& rows = context.rows;
    KeyedRows keyed(rows);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (rows.batch->rows[index].parse_error == ParseError::none) {
            append_row_key(keyed.key(), {rows, index});
            keyed.add({rows, index});
        }
    }
    if (step_ == MatchStep::add) {
        context.state = std::move(keyed);
        return;
    }
    Matcher::RowIds row_ids = matcher_->find_ids(keyed);
    std::vector<RowView> absent_rows;
    for (const auto& [row, id] : row_ids) {
        if (id == 0) {
            absent_rows.push_back(row);
        }
    }
    context.state = MatchState{std::move(row_ids), pack_rows(std::move(absent_rows))};
}

void InputTable::merge_batch(BatchContext& context) {
    const Batch& batch = *context.rows.batch;
    if (step_ == MatchStep::add) {
        matcher_->add(context.rows, context.get_state<KeyedRows>());
    } else {
        auto& [row_ids, packed] = context.get_state<MatchState>();
        // Surplus copies of a row that the other file has are unmatched too.
        if (std::vector<RowView> rows = matcher_->match(row_ids);
            rows.size() > packed.rows.size()) {
            packed = pack_rows(std::move(rows));
        }
        store_data_rows(batch, packed);
    }
    for (const Row& row : batch.rows) {
        if (row.parse_error != ParseError::none) {
            const bool has_wrong_width = row.parse_error == ParseError::field_count;
            store_other_row(
                unmatched_rows_, row,
                get_name(has_wrong_width ? FindingCode::field_count : FindingCode::stray_quote));
        }
    }
    for (const Row& row : batch.non_data_rows) {
        if (row.kind != RowKind::header) {
            store_other_row(non_data_rows_, row, get_name(FindingCode::row_outside_table));
        }
        store_head_line(row);
    }
}

/// Returns how many findings of `cause` are about rows of the sheet that was read.
std::uint64_t InputTable::store_rows_outside_table(const FindingGroup& cause) {
    std::vector<std::uint64_t> numbers;
    result_.for_each_finding(cause,
                             [&](const Finding& finding) { numbers.push_back(finding.row); });
    std::ranges::sort(numbers);
    std::uint64_t stored_count = 0;
    non_data_rows_.for_each([&](const UnmatchedRow& row) {
        if (std::ranges::binary_search(numbers, row.number)) {
            unmatched_rows_.add(row);
            ++stored_count;
        }
    });
    return stored_count;
}

void InputTable::read(Matcher& matcher, MatchStep step) {
    matcher_ = &matcher;
    step_ = step;
    result_ = check_file(plan_, input_, execution_, {this});
    result_.schema = get_schema().path;
    for (const FindingGroup& cause : result_.causes) {
        const auto is_compared = [&](ColumnIndex column) {
            return get_schema().columns[column].name == cause.column;
        };
        const bool has_unlisted_rows = cause.code == FindingCode::row_outside_table &&
                                       store_rows_outside_table(cause) < cause.count;
        const bool lacks_column = (cause.code == FindingCode::missing_column ||
                                   cause.code == FindingCode::duplicate_column) &&
                                  std::ranges::any_of(compared_columns_, is_compared);
        if (result_.lines.total == 0 || has_unlisted_rows || lacks_column) {
            throw Error(fmt::format("{} cannot be compared: {}", input_->get_name(),
                                    describe_first(result_, cause)));
        }
    }
}

Result InputTable::check_skipped_rows() const {
    if (!std::ranges::contains(result_.causes, FindingCode::skipped_row, &FindingGroup::code)) {
        return {};
    }
    Schema schema = remove_constraints(get_schema(), {"total", "stated"});
    schema.file.has_total_rows = has_total_rows_;
    return check_file(Plan(std::move(schema), {}), input_, execution_);
}

void InputTable::store_rows(const std::vector<bool>& is_unmatched_row) {
    const auto is_unmatched = [&](const Row& row) {
        return row.number < is_unmatched_row.size() &&
               is_unmatched_row[static_cast<std::size_t>(row.number)];
    };
    std::optional<TitleDates> title_dates;
    const Plan& plan = needs_title_dates(get_schema())
                           ? title_dates.emplace(plan_, input_, execution_).get_plan()
                           : plan_;
    TableReader table = open_table(input_, plan.schema(), execution_, {});
    start(table);
    OrderedSection ordered_section;
    read_table(table, plan.schema(), execution_.threads, [&] {
        return [&, converter = std::make_shared<ColumnConverter>(plan, table)](Batch& batch) {
            std::vector<RowView> rows;
            if (std::ranges::any_of(batch.rows, is_unmatched)) {
                const TypedBatch& typed = converter->read(batch);
                for (std::size_t index = 0; index < typed.size(); ++index) {
                    if (is_unmatched(batch.rows[index])) {
                        rows.emplace_back(typed, index);
                    }
                }
            }
            const PackedRows packed = pack_rows(std::move(rows));
            ordered_section.run_in_order(batch.sequence_number,
                                         [&] { store_data_rows(batch, packed); });
        };
    });
    input_->verify_unchanged();
}

} // namespace rowcall

#include "input/xlsx/sheet_block_parser.hpp"

#include <algorithm>

#include "input/xlsx/cell_reference.hpp"
#include "input/xlsx/stored_cell.hpp"
#include "input/xlsx/xml.hpp"
#include "table/limits.hpp"

namespace rowcall {
namespace {

class SheetBatchBuilder {
public:
    SheetBatchBuilder(const Workbook& workbook, const SimdTarget* simd,
                      const TotalsScope& totals_scope, const RowShape& shape, Batch& batch)
        : decoder_(workbook),
          simd_(simd),
          totals_scope_(totals_scope),
          shape_(shape),
          batch_(batch),
          progress_(batch.progress) {}

    /// Returns the first row that did not fit the batch, if any.
    pugi::xml_node build_batch(const pugi::xml_document& document) {
        const pugi::xml_node next_row = add_rows(document);
        batch_.is_clean_utf8 = simd_ != nullptr && simd_->is_clean_utf8(row_texts_.view());
        return next_row;
    }

private:
    pugi::xml_node add_rows(const pugi::xml_document& document) {
        for (const pugi::xml_node row : document) {
            if (!xml::is_named(row.name(), "row")) {
                continue;
            }
            const pugi::xml_attribute stated_number = row.attribute("r");
            // Rows without a number continue the previous batch, so a numbered one starts another.
            const bool starts_batch =
                !stated_number.empty() && !progress_.first_row && progress_.rows > 0;
            if (starts_batch || batch_.rows.size() == shape_.get_max_batch_rows() ||
                progress_.expanded > 8 * BlockParser::window) {
                return row;
            }
            advance_to_row(stated_number);
            add_row(row);
        }
        return {};
    }

    void advance_to_row(pugi::xml_attribute stated_number) {
        std::uint64_t relative_number = progress_.rows + 1;
        if (!stated_number.empty()) {
            const std::uint64_t number = parse_index(stated_number.value());
            if (number > max_sheet_rows) {
                throw FatalInputError(FindingCode::too_large,
                                      "A sheet has more than the limit of 1,048,576 rows.");
            }
            progress_.first_row = progress_.first_row.value_or(number);
            if (number < *progress_.first_row + progress_.rows) {
                refuse_damaged("its rows are out of order");
            }
            relative_number = number - *progress_.first_row + 1;
        }
        progress_.absent_rows += relative_number - progress_.rows - 1;
        progress_.lines = progress_.rows = relative_number;
    }

    void add_row(pugi::xml_node element) {
        builder_.clear();
        has_total_formula_ = false;
        add_cells(element);
        progress_.empty_lines += builder_.fields() == 0 ? 1 : 0;
        Row row = builder_.finish(shape_.width(), std::nullopt);
        while (row.fields > 0 && row.cell(row.fields - 1U).text.empty()) {
            --row.fields;
        }
        progress_.expanded += builder_.size() + builder_.fields() * sizeof *row.bounds;
        if (row.is_blank()) {
            ++progress_.blank_lines;
            return;
        }
        row.number = row.line = progress_.rows;
        row.is_hidden = xml::is_true(element.attribute("hidden").value());
        row.has_total_formula =
            has_total_formula_ ||
            (progress_.first_row && std::ranges::contains(totals_scope_.totals_rows,
                                                          *progress_.first_row + progress_.rows - 1,
                                                          &CellRange::first_row));
        row_texts_ += {row.text + row.bounds[0], row.text + row.bounds[row.stored]};
        batch_.rows.push_back(batch_.keep(row));
    }

    void add_cells(pugi::xml_node element) {
        std::size_t next_field = 0;
        for (pugi::xml_node node = element.first_child(); !node.empty();
             node = node.next_sibling()) {
            if (!xml::is_named(node.name(), "c")) {
                continue;
            }
            const StoredCell stored(node);
            const std::size_t field = stored.field.value_or(next_field);
            if (field >= max_columns) {
                refuse_wide_row();
            }
            if (field < next_field) {
                refuse_damaged("its cells are out of order");
            }
            next_field = field + 1;
            if (!stored.has_content()) {
                continue;
            }
            const Cell cell = decoder_.decode(stored);
            builder_.pad_to(field);
            builder_.add(cell);
            if (builder_.size() > max_row_size) {
                refuse_long_row();
            }
            if (!stored.formula.empty()) {
                add_formula(stored.formula, field, !trim(cell.text).empty());
            }
        }
    }

    void add_formula(pugi::xml_node formula, std::size_t field, bool has_result) {
        const bool marks_row = has_result && field < totals_scope_.is_declared.size() &&
                               totals_scope_.is_declared[field];
        const std::string_view text = formula.value();
        const bool is_total = is_column_total_formula(text, field);
        has_total_formula_ = has_total_formula_ || (is_total && marks_row);
        if (const pugi::xml_attribute id = formula.attribute("si"); !id.empty()) {
            if (is_total) {
                batch_.shared_formulas.push_back({id.as_uint(), std::nullopt});
            } else if (text.empty() && marks_row) {
                batch_.shared_formulas.push_back({id.as_uint(), batch_.rows.size()});
            }
        }
    }

    CellDecoder decoder_;
    const SimdTarget* simd_;
    const TotalsScope& totals_scope_;
    const RowShape& shape_;
    Batch& batch_;
    ParseProgress& progress_;
    RowBuilder builder_;
    ByteBuffer row_texts_; ///< of the whole batch, since SIMD validation is slow on short texts
    bool has_total_formula_ = false; ///< in the current row
};

} // namespace

std::size_t SheetBlockParser::guess_chunk_end(std::string_view text) const {
    return xml::find_last_start_tag(text, "row").value_or(text.size());
}

void SheetBlockParser::split(const Chunk& chunk, const RowShape& shape, Batch& batch) const {
    const std::string_view text = chunk.text;
    pugi::xml_document document;
    for (std::size_t max_size = window;; max_size *= 2) {
        const bool is_whole = max_size >= text.size();
        const std::string_view candidate =
            is_whole ? text : text.substr(0, guess_chunk_end(text.substr(0, max_size)));
        const auto end = xml::find_end_tag(candidate, "sheetData");
        if (xml::parse_fragment(document, candidate.substr(0, end.value_or(candidate.size())),
                                chunk.at_end && is_whole)) {
            const pugi::xml_node next_row =
                SheetBatchBuilder(*workbook_, simd_, totals_scope_, shape, batch)
                    .build_batch(document);
            batch.progress.table_ended = end && next_row.empty();
            batch.progress.bytes = next_row.empty()
                                       ? candidate.size()
                                       : static_cast<std::size_t>(next_row.offset_debug()) - 1;
            return;
        }
        if (is_whole) {
            return;
        }
    }
}

void SheetBlockParser::link_batch(Batch& batch) {
    for (const auto& [id, row_index] : batch.shared_formulas) {
        if (!row_index) {
            total_formula_ids_.insert(id);
        } else if (total_formula_ids_.contains(id)) {
            batch.rows[*row_index].has_total_formula = true;
        }
    }
}

void SheetBlockParser::require_end(bool table_ended) const {
    if (!table_ended) {
        refuse_damaged("a sheet is cut short");
    }
}

} // namespace rowcall

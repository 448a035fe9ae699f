// A file that ends in the middle of its last line.
#include <algorithm>
#include <climits>

#include "rules/builtin/builtin_checks.hpp"
#include "text/text.hpp"
#include "value/common_values.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::uint64_t min_rows_above = 3;

/// The digits after the last of `separators` that follows a digit in `text`; 0 if there is none.
int count_decimals(std::string_view text, std::string_view separators) {
    const std::size_t end = text.find_last_of("0123456789") + 1;
    std::size_t start = end;
    while (start > 0 && is_digit(text[start - 1])) {
        --start;
    }
    return start > 0 && separators.contains(text[start - 1]) ? static_cast<int>(end - start) : 0;
}

/// What the cells of the last column have in common.
struct LastCellStats {
    std::uint64_t row_count = 0;
    std::uint64_t filled_count = 0;
    int min_decimal_count = INT_MAX;
    std::size_t min_length = SIZE_MAX;
    std::size_t max_length = 0;
    std::string example;

    bool has_one_length() const { return min_length >= max_length; }

    void add_cell(std::string_view text, std::string_view separators) {
        ++row_count;
        filled_count += text.empty() ? 0 : 1;
        if (!text.empty() && min_decimal_count > 0) {
            min_decimal_count = std::min(min_decimal_count, count_decimals(text, separators));
        }
        if (has_one_length()) {
            const std::size_t length = count_characters(text);
            min_length = std::min(min_length, length);
            max_length = std::max(max_length, length);
        }
        if (example.empty()) {
            example = text;
        }
    }

    void merge(const LastCellStats& later) {
        row_count += later.row_count;
        filled_count += later.filled_count;
        min_decimal_count = std::min(min_decimal_count, later.min_decimal_count);
        min_length = std::min(min_length, later.min_length);
        max_length = std::max(max_length, later.max_length);
        example = example.empty() ? later.example : example;
    }
};

class CutOffCheck : public BatchConsumer {
public:
    explicit CutOffCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override {
        const auto columns = table.header.map_fields_to_columns();
        if (table.may_end_mid_line && !schema_.file.final_newline && !columns.empty()) {
            field_ = columns.size() - 1;
            column_ = columns.back();
        }
        if (column_ && is_number(get_column().type())) {
            separators_ = get_column().format.number.decimal;
        }
    }

    void process_batch(BatchContext& context) const override {
        if (!field_ || context.rows.batch->is_last) {
            return;
        }
        auto& stats = context.state.emplace<LastCellStats>();
        const std::span<const Row> rows = context.rows.batch->rows;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (rows[index].parse_error == ParseError::none &&
                context.rows.is_excluded[index] == 0) {
                stats.add_cell(trim(rows[index].cell(*field_).text), separators_);
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        const Batch& batch = *context.rows.batch;
        if (schema_.file.final_newline == true) {
            require_line_end(batch, context.findings);
        } else if (field_ && !batch.is_last) {
            stats_.merge(context.get_state<LastCellStats>());
        } else if (field_ && !batch.rows.empty() && context.rows.is_excluded[0] == 0) {
            check_last_row(RowView(context.rows, 0), *field_, context.findings);
        }
    }

private:
    const Column& get_column() const { return schema_.columns[column_.value_or(0)]; }

    static void require_line_end(const Batch& batch, PendingFindings& findings) {
        const std::size_t count_before = findings.size();
        for (const auto* lines : {&batch.rows, &batch.non_data_rows}) {
            if (!lines->empty() && lines->back().unterminated) {
                findings.push_back(make_line_finding(lines->back(), FindingCode::cut_off));
            }
        }
        if (const auto& blank = batch.unterminated_blank_line) {
            findings.push_back(
                {.code = FindingCode::cut_off, .row = blank->number, .line = blank->line});
        }
        if (findings.size() > count_before) {
            findings.back().detail = "The last line has no line end, which the schema requires.";
        }
    }

    /// Whether `text` could be the start of a cell like those above it.
    bool may_be_prefix(std::string_view text) const {
        if (!column_ || get_column().type() == Type::text) {
            const auto continues_text = [&](const std::string& value) {
                return value.size() > text.size() && value.starts_with(text);
            };
            return !column_ || !std::ranges::contains(get_column().values, text) ||
                   std::ranges::any_of(get_column().values, continues_text);
        }
        // 5.00 is shorter than 12.50, but no cut of such a number.
        const auto get_shape = [](char byte) { return is_digit(byte) ? '0' : byte; };
        return std::ranges::equal(text, std::string_view(stats_.example).substr(0, text.size()), {},
                                  get_shape, get_shape);
    }

    /// How `text` differs from all cells above it; empty if it shows no cut.
    std::string_view describe_difference(std::string_view text) const {
        if (text.empty()) {
            return stats_.filled_count == stats_.row_count ? "is empty, unlike all above it" : "";
        }
        const bool holds_numbers = (column_ && is_number(get_column().type())) ||
                                   is_number(classify_common_value({stats_.example}));
        if (holds_numbers && stats_.filled_count >= min_rows_above && is_digit(text.back()) &&
            count_decimals(text, separators_) < stats_.min_decimal_count) {
            return "has fewer decimals than all above it";
        }
        const bool has_all_decimals =
            holds_numbers && stats_.min_decimal_count > 0 && is_digit(text.back());
        return stats_.has_one_length() && count_characters(text) < stats_.min_length &&
                       !has_all_decimals && may_be_prefix(text)
                   ? "is shorter than those above it, which all have one length"
                   : "";
    }

    void check_last_row(RowView row, std::size_t field, PendingFindings& findings) const {
        const Row& source = row.source();
        const std::string line = source.get_raw_text();
        const std::string_view text = trim(source.cell(field).text);
        // A closing quotation mark or a further delimiter shows that the cell is complete.
        const bool is_closed =
            (schema_.file.quoting && line.ends_with('"')) || source.fields > field + 1;
        if (!source.unterminated || source.parse_error != ParseError::none || is_closed ||
            stats_.row_count < min_rows_above) {
            return;
        }
        if (const std::string_view difference = describe_difference(text); !difference.empty()) {
            PendingFinding& finding =
                findings.emplace_back(column_ ? row.make_finding(FindingCode::cut_off, *column_)
                                              : row.make_finding(FindingCode::cut_off));
            finding.field = static_cast<int>(field);
            finding.value = std::string(source.cell(field).text);
            finding.amount.reset();
            finding.detail = "The file ends in this cell, with no line end, and the cell " +
                             std::string(difference) + ".";
        }
    }

    const Schema& schema_;
    std::optional<std::size_t> field_; ///< the last one, if the check compares it
    std::optional<ColumnIndex> column_;
    std::string separators_ = ".,";
    LastCellStats stats_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_cut_off_check(const Schema& schema) {
    return std::make_unique<CutOffCheck>(schema);
}

} // namespace rowcall

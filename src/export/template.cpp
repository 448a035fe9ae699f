#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "engine/reference_files.hpp"
#include "export/sample_row.hpp"
#include "export/workbook_writer.hpp"
#include "input/xlsx/open_workbook.hpp"
#include "rowcall/error.hpp"
#include "rowcall/workbook.hpp"
#include "schema/describe.hpp"
#include "table/header.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// The number format of a column's cells. Dates and codes are text, which a spreadsheet leaves as
/// typed. So is a percentage, because typing 19% into a number cell stores 0.19.
std::string get_number_format(const Column& column) {
    const NumberFormat& format = column.format.number;
    if (!is_number(column.type()) || std::ranges::contains(format.symbols, "%") || column.pattern) {
        return "@";
    }
    // Saving as CSV writes what is displayed, so the format must never round.
    const auto scale = static_cast<std::size_t>(std::min(format.scale.value_or(1), 6));
    std::string digits = scale == 0 ? "General" : fmt::format("0.{:0<{}}########", "", scale);
    if (format.negative.minus || column.sign) {
        return digits;
    }
    if (format.negative.brackets) {
        return fmt::format("{0};\\({0}\\)", digits);
    }
    return format.negative.trailing_minus ? fmt::format("{0};{0}\\-", digits) : digits;
}

/// A template has each name once, so it cannot serve a column that asks for a repeat of its own.
void require_usable_names(const Schema& schema) {
    RowBuilder names;
    for (const Column& column : schema.columns) {
        names.add({column.name});
    }
    const Header header = HeaderMatcher(schema).match(names.finish(0, std::nullopt));
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        if (const Column& column = schema.columns[index];
            column.occurrence && !header.fields[index]) {
            throw Error(fmt::format(
                "a template has the header {} only once, but the column asks for occurrence {}. "
                "Give the column a name of its own, and put the header under aliases",
                quote_text(column.name), *column.occurrence));
        }
    }
}

class TemplateWriter {
public:
    TemplateWriter(const Plan& plan, std::vector<std::string> sample, const std::string& name)
        : plan_(plan),
          columns_(plan.schema().columns),
          sample_(std::move(sample)),
          book_(name),
          sheet_(book_.add_sheet(plan.schema().file.sheet.value_or("Data"))) {}

    void write(Output& output) {
        const FileOptions& file = plan_.schema().file;
        lxw_row_t row = 0;
        if (file.header) {
            row = static_cast<lxw_row_t>(file.header_row.value_or(1) - 1);
        }
        const double guide_height = set_columns();
        if (file.header) {
            for (ColumnIndex index = 0; index < columns_.size(); ++index) {
                book_.write_text(sheet_, row, index, columns_[index].name,
                                 book_.get_format({.fill = header_fill, .is_bold = true}));
            }
            ++row;
        }
        book_.start_row(sheet_, row, {.height = guide_height});
        for (ColumnIndex index = 0; index < columns_.size(); ++index) {
            book_.write_text(
                sheet_, row, index, format_guide_text(columns_[index], sample_[index]),
                book_.get_format({.fill = 0xF4F5F7, .is_wrapped = true, .is_small = true}));
        }
        worksheet_freeze_panes(sheet_, ++row, 0);
        for (ColumnIndex index = 0; index < columns_.size(); ++index) {
            write_value(sheet_, row, index, columns_[index], sample_[index],
                        {.fill = 0xFFF8DC, .is_italic = true});
            add_validation(index, row);
        }
        book_.write_note(sheet_, row, 0,
                         "This row is a sample. Delete it, or type over every cell.");
        book_.finish(output);
    }

private:
    /// Returns the height that the guide row needs.
    double set_columns() {
        double line_count = 1;
        for (ColumnIndex index = 0; index < columns_.size(); ++index) {
            const Column& column = columns_[index];
            const std::string guide = format_guide_text(column, sample_[index]);
            const double width =
                std::max({get_column_width(column.name), get_column_width(sample_[index]),
                          std::min(get_column_width(guide) / 2, 28.0)});
            line_count =
                std::max(line_count, static_cast<double>(get_display_width(guide)) / width + 1);
            book_.set_column(sheet_, index, width, {.number_format = get_number_format(column)});
        }
        return std::min(13 * line_count, 300.0);
    }

    /// `text` is as in a CSV file.
    void write_value(lxw_worksheet* sheet, std::size_t row, std::size_t field, const Column& column,
                     const std::string& text, CellStyle style) {
        style.number_format = get_number_format(column);
        const auto value =
            style.number_format == "@" ? std::nullopt : read_value({text}, column.format);
        if (value) {
            book_.write_number(sheet, row, field, value->number.to_string(),
                               book_.get_format(style));
        } else {
            book_.write_text(sheet, row, field, text, book_.get_format(style));
        }
    }

    /// The choices are on a hidden sheet, because a list within the rule cannot hold a comma or
    /// more than 255 characters. Returns the formula of their range.
    std::string write_choices(const Column& column, const std::vector<std::string>& choices) {
        if (list_sheet_ == nullptr) {
            list_sheet_ = book_.add_sheet(std::string(list_sheet_name));
            worksheet_hide(list_sheet_);
        }
        const std::size_t first_row = list_row_count_ + 1;
        for (const std::string& choice : choices) {
            write_value(list_sheet_, list_row_count_++, 0, column, choice, {});
        }
        return fmt::format("='{}'!$A${}:$A${}", list_sheet_name, first_row, list_row_count_);
    }

    void add_validation(ColumnIndex index, lxw_row_t first_row) {
        const Column& column = columns_[index];
        const std::vector<std::string> choices = list_allowed_values(plan_.columns()[index]);
        lxw_data_validation rule{};
        std::string formula;
        std::string message =
            "Type a number of at most 15 digits. A spreadsheet drops further digits.";
        if (!choices.empty() && list_row_count_ + choices.size() <= max_sheet_rows) {
            formula = write_choices(column, choices);
            rule.validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
            rule.value_formula = formula.data();
            // A master list may gain codes after the template is handed out.
            rule.error_type = column.lookup || column.severity == Severity::warning
                                  ? LXW_VALIDATION_ERROR_TYPE_WARNING
                                  : LXW_VALIDATION_ERROR_TYPE_STOP;
        } else if (get_number_format(column) != "@") {
            rule.validate = LXW_VALIDATION_TYPE_DECIMAL;
            rule.criteria = LXW_VALIDATION_CRITERIA_BETWEEN;
            rule.minimum_number = -1e15;
            rule.maximum_number = 1e15;
            rule.error_type = LXW_VALIDATION_ERROR_TYPE_WARNING;
            rule.error_message = message.data();
        } else {
            return;
        }
        const auto field = static_cast<lxw_col_t>(index);
        book_.require(worksheet_data_validation_range(sheet_, first_row, field, max_sheet_rows - 1,
                                                      field, &rule));
    }

    const Plan& plan_;
    const std::vector<Column>& columns_;
    std::vector<std::string> sample_;
    WorkbookWriter book_;
    lxw_worksheet* sheet_;
    lxw_worksheet* list_sheet_ = nullptr;
    std::size_t list_row_count_ = 0;
};

} // namespace

void write_template(const Schema& schema, const std::string& name, Output& output,
                    const InputResolver& resolver) {
    if (schema.file.header) {
        require_usable_names(schema);
    }
    Schema own_schema = schema;
    own_schema.output = nullptr;
    std::erase_if(own_schema.rules, [](const RuleSpec& rule) { return rule.baseline.has_value(); });
    const ReferenceData references = load_references(own_schema, {.resolver = resolver}, {});
    const Plan plan(std::move(own_schema), {}, references);
    TemplateWriter(plan, make_sample_row(plan, references), name).write(output);
}

} // namespace rowcall

#include "export/summary_sheet.hpp"

#include <ranges>

#include "finding/finding_store.hpp"
#include "input/xlsx/open_workbook.hpp"
#include "report/phrases.hpp"
#include "report/text_table.hpp"
#include "rowcall/workbook.hpp"
#include "text/unicode.hpp"
#include "text/wrap.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// Appends rows of text to the summary sheet.
class SummaryWriter {
public:
    explicit SummaryWriter(WorkbookWriter& book)
        : book_(book), sheet_(book.add_sheet(std::string(summary_sheet_name))) {
        book.require(worksheet_set_column(sheet_, 0, 1, 38, nullptr));
        book.require(worksheet_set_column(sheet_, 2, 5, 18, nullptr));
    }

    void add_row(const std::vector<std::string>& cells, bool is_bold = false) {
        for (std::size_t field = 0; field < cells.size(); ++field) {
            book_.write_text(sheet_, row_count_, field, truncate_text(cells[field], 2000),
                             book_.get_format({.is_bold = is_bold}));
        }
        ++row_count_;
    }

    /// One row for each line of the wrapped `text`.
    void add_paragraph(std::string_view text) {
        const std::string lines = wrap_text(text, "");
        for (std::size_t start = 0; start < lines.size(); start = lines.find('\n', start) + 1) {
            add_row({lines.substr(start, lines.find('\n', start) - start)});
        }
    }

    void add_table(const TextTable& table) {
        add_row({});
        for (const auto& cells : table.rows) {
            add_row(cells, &cells == table.rows.data());
        }
    }

private:
    WorkbookWriter& book_;
    lxw_worksheet* sheet_;
    std::size_t row_count_ = 0;
};

void add_causes(SummaryWriter& summary, const Result& result, std::string_view caveat) {
    summary.add_row({});
    summary.add_paragraph(
        "Fix the coloured cells on the first sheet; each has a note. To see or print only their "
        "rows, click the small 1 above the row numbers, or filter the column \"rowcall problem\". "
        "Then save this workbook and check it again. That column and this sheet can stay.");
    summary.add_paragraph(caveat);
    summary.add_table(make_cause_table(result));
    for (const FindingGroup& cause : result.causes) {
        summary.add_row({});
        summary.add_row({format_headline(cause)}, true);
        std::size_t listed_count = 0;
        // Findings without a row have no cell to mark.
        result.store->read({&cause, 1}, [&](const Finding& finding) {
            summary.add_paragraph(finding.row == 0 ? format_finding(finding) : "");
            return finding.row == 0 && ++listed_count < 1000;
        });
        summary.add_paragraph(cause.hint);
    }
}

} // namespace

void add_summary_sheet(WorkbookWriter& book, const Result& result, std::string_view caveat) {
    SummaryWriter summary(book);
    summary.add_row({std::string(get_verdict_word(result)), format_file_name(result.file)}, true);
    summary.add_row({"rows in file", format_integer(result.rows.in_file)});
    summary.add_row({"rows accepted", format_integer(result.rows.accepted)});
    summary.add_paragraph(format_rejection_reason(result));
    summary.add_paragraph(format_line_counts(result));
    summary.add_paragraph(format_provenance(result.schema));
    if (!result.causes.empty()) {
        add_causes(summary, result, caveat);
    }
    for (const TextTable& table : make_figure_tables(result)) {
        summary.add_table(table);
    }
    if (result.audit) {
        summary.add_table(make_audit_table(*result.audit));
        summary.add_paragraph(format_audit_note(*result.audit));
    }
}

void write_failure_workbook(const std::string& file, const std::string& reason,
                            const std::string& name, Output& output) {
    WorkbookWriter book(name);
    SummaryWriter summary(book);
    summary.add_row({"NOT CHECKED", format_file_name(file)}, true);
    summary.add_paragraph(escape_for_display(reason));
    summary.add_paragraph(format_provenance(""));
    book.finish(output);
}

} // namespace rowcall

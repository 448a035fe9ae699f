// One self-contained page, to mail to whoever sent the file.
#include "embedded/page.css.hpp"
#include "embedded/page.js.hpp"
#include "embedded/page.mustache.hpp"
#include "embedded/section.mustache.hpp"
#include "embedded/table.mustache.hpp"
#include "report/html/section.hpp"
#include "report/json_writer.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"
#include "report/text_spool.hpp"
#include "rowcall/error.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

void render_template(kainjow::mustache::mustache& markup, const TemplateData& data,
                     Output& output) {
    markup.render(data, [&](const std::string& text) { output.write(text); });
    if (!markup.is_valid()) {
        throw Error("the HTML template is invalid: " + markup.error_message());
    }
}

/// The value of a template's `stream_` block: `write` writes straight to the output. The library
/// has written all that precedes the block by then.
TemplateData make_streamed_block(std::function<void()> write) {
    return kainjow::mustache::lambda([write = std::move(write)](const std::string& /*block*/) {
        write();
        return std::string();
    });
}

/// The rows of the findings table, for page.js. A cell that equals the one above it is 0.
void write_finding_rows(const Result& result, Output& output) {
    JsonWriter json(output);
    std::vector<std::string> previous_cells;
    json.write_array([&] {
        result.for_each_finding([&](const Finding& finding) {
            std::vector<std::string> cells = make_finding_cells(result, finding);
            json.write_array([&] {
                for (std::size_t i = 0; i < cells.size(); ++i) {
                    const bool is_repeat = !previous_cells.empty() && cells[i] == previous_cells[i];
                    is_repeat ? json.write_value(0) : json.write_value(cells[i]);
                }
            });
            previous_cells = std::move(cells);
        });
    });
}

class HtmlReport : public Report {
public:
    HtmlReport(BufferedWriter& out, std::string schema) : out_(out), schema_(std::move(schema)) {}

    void add(const Result& result) override {
        TemplateObject section = make_section_details(result);
        section["stream_findings"] =
            make_streamed_block([&] { write_finding_rows(result, sections_); });
        add_section(make_section_summary(result), std::move(section));
        ++(result.accepted ? counts_.accepted : counts_.rejected);
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        add_section(
            {{"status", "rejected"}, {"verdict", "NOT CHECKED"}, {"file", format_file_name(file)}},
            {{"reason", escape_for_display(reason)}, {"provenance", format_provenance(schema_)}});
        ++counts_.failed;
    }

    void finish() override {
        TemplateObject page{
            {"style", embedded::page_css},
            {"script", embedded::page_js},
            {"stream_sections", make_streamed_block([&] { sections_.copy_to(out_); })}};
        if (summaries_.size() > 1) {
            page["overview"] =
                TemplateObject{{"summary", format_verdict_counts(counts_)}, {"files", summaries_}};
        }
        kainjow::mustache::mustache page_template(embedded::page_mustache);
        render_template(page_template, page, out_);
    }

private:
    /// The overview precedes the sections, but needs all of them, so they are spooled.
    void add_section(TemplateObject summary, TemplateObject details) {
        summary["id"] = fmt::format("file-{}", summaries_.size() + 1);
        summaries_.emplace_back(summary);
        details.merge(summary);
        details["table"] = embedded::table_mustache;
        render_template(section_template_, details, sections_);
    }

    BufferedWriter& out_;
    std::string schema_;
    kainjow::mustache::mustache section_template_{embedded::section_mustache};
    TextSpool sections_;
    TemplateList summaries_;
    VerdictCounts counts_;
};

} // namespace

std::unique_ptr<Report> make_html_report(BufferedWriter& out, const ReportStyle& style) {
    return std::make_unique<HtmlReport>(out, style.schema);
}

} // namespace rowcall

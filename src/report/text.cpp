// The plain-text report. The verdict comes last, where a terminal leaves it in view.
#include <utility>

#include <fmt/color.h>

#include "finding/finding_store.hpp"
#include "report/finding_lines.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"
#include "report/text_table.hpp"
#include "text/unicode.hpp"
#include "text/wrap.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

class TextReport : public Report {
public:
    TextReport(BufferedWriter& out, ReportStyle style) : out_(out), style_(std::move(style)) {}

    void add(const Result& result) override {
        summary_.rows.push_back({std::string(get_verdict_word(result)),
                                 format_file_name(result.file), format_integer(result.rows.in_file),
                                 format_integer(result.rows.accepted)});
        ++(result.accepted ? counts_.accepted : counts_.rejected);
        if (style_.quiet) {
            const std::uint64_t warning_count = count_findings(result, Severity::warning);
            out_.print("{}{}\n", colorize(format_verdict_line(result), get_verdict_color(result)),
                       warning_count > 0 ? "  warnings " + format_integer(warning_count) : "");
            return;
        }
        start_section();
        if (!result.causes.empty() || result.lines.skipped > 0) {
            out_.print("{}\n\n", colorize(format_file_name(result.file), {}));
        }
        for (const FindingGroup& cause : result.causes) {
            print_cause(result, cause);
        }
        print_skipped(result);
        print_verdict(result);
        make_cause_table(result).print(out_);
        make_excluded_line_table(result).print(out_);
        for (const TextTable& table : make_figure_tables(result)) {
            table.print(out_);
        }
        if (result.audit) {
            out_.print("\n  {}\n", format_audit_note(*result.audit));
            make_audit_table(*result.audit).print(out_);
        }
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        summary_.rows.push_back({"NOT CHECKED", format_file_name(file)});
        ++counts_.failed;
        if (!style_.omit_failure_reasons) {
            start_section();
            out_.print("NOT CHECKED  {}\n  {}\n  {}\n", format_file_name(file),
                       escape_for_display(reason), format_provenance(style_.schema));
        }
    }

    void finish() override {
        if (summary_.rows.size() > 2 && !style_.quiet) {
            summary_.print(out_);
            out_.print("\n{}\n", format_verdict_counts(counts_));
        }
    }

private:
    void start_section() { out_.write(std::exchange(has_section_, true) ? "\n" : ""); }

    static fmt::text_style get_verdict_color(const Result& result) {
        return fg(result.accepted ? fmt::terminal_color::green : fmt::terminal_color::red);
    }

    std::string colorize(std::string_view text, fmt::text_style color) const {
        return style_.color ? fmt::format(color | fmt::emphasis::bold, "{}", text)
                            : std::string(text);
    }

    void print_cause(const Result& result, const FindingGroup& cause) {
        const bool is_error = cause.severity == Severity::error;
        const std::string tag =
            fmt::format("[{}{}]", is_error ? "" : "warning: ", get_name(cause.code));
        // This warning follows from another finding, so it gets one line.
        if (cause.code == FindingCode::not_checked && !is_error) {
            result.store->read({&cause, 1}, [&](const Finding& finding) {
                out_.print("{}: {}  {}\n\n", get_subject(cause),
                           escape_for_display(finding.message()),
                           colorize(tag, fg(fmt::terminal_color::yellow)));
                return true;
            });
            return;
        }
        out_.print(
            "{}  {}\n", colorize(format_headline(cause), {}),
            colorize(tag, fg(is_error ? fmt::terminal_color::red : fmt::terminal_color::yellow)));
        print_finding_lines(result, cause, style_.thread_count, out_,
                            [](ByteBuffer& out, const Finding& finding) {
                                append_finding(out += "  ", finding);
                                out += '\n';
                            });
        if (cause.listed < cause.count) {
            out_.print("  ... {} not listed\n", format_integer(cause.count - cause.listed));
        }
        out_.print("{}\n", wrap_text(cause.hint, "  "));
    }

    void print_skipped(const Result& result) {
        if (result.lines.skipped > 0) {
            out_.print("{}\n", colorize("left out by a skip pattern", {}));
            for_each_skipped_line(result, [&](const std::string& location, std::string_view text) {
                out_.print("  {}  \"{}\"\n", location, escape_for_display(text));
            });
            out_.write("\n");
        }
    }

    void print_verdict(const Result& result) {
        const std::string in_file = format_integer(result.rows.in_file);
        const std::string reason = format_rejection_reason(result);
        out_.print("{}  {}\n", colorize(get_verdict_word(result), get_verdict_color(result)),
                   format_file_name(result.file));
        out_.print("  rows in file    {}\n", in_file);
        out_.print("  rows accepted   {:>{}}{}\n", format_integer(result.rows.accepted),
                   in_file.size(), reason.empty() ? "" : fmt::format("   ({})", reason));
        if (const std::string counts = format_line_counts(result); !counts.empty()) {
            out_.print("  {}\n", counts);
        }
        for (const std::string& note : format_layout_notes(result)) {
            out_.print("  {}\n", note);
        }
        out_.print("  {}\n", format_provenance(result.schema));
    }

    BufferedWriter& out_;
    ReportStyle style_;
    TextTable summary_{2, {{"verdict", "file", "rows in file", "rows accepted"}}};
    VerdictCounts counts_;
    bool has_section_ = false;
};

} // namespace

std::unique_ptr<Report> make_text_report(BufferedWriter& out, const ReportStyle& style) {
    return std::make_unique<TextReport>(out, style);
}

} // namespace rowcall

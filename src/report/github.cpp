// Workflow commands, which GitHub Actions shows as annotations at a file's lines. A step shows
// only ten of each severity, so the first finding of each cause in each file precedes all others.
#include <utility>

#include "report/phrases.hpp"
#include "report/report.hpp"
#include "report/text_spool.hpp"
#include "report/text_table.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// Escapes as the runner unescapes. The runner also obeys the older form ##[command] anywhere in a
/// line that is not a command, so users' text appears only inside commands.
std::string escape_command_text(std::string_view text, std::string_view extra_characters = "") {
    std::string escaped;
    for (const char c : text) {
        if (c == '%' || c == '\r' || c == '\n' || extra_characters.contains(c)) {
            escaped += fmt::format("%{:02X}", c);
        } else {
            escaped += c;
        }
    }
    return escaped;
}

std::string format_file_property(std::string_view file) {
    return file == "-" || file.empty()
               ? ""
               : fmt::format("file={},", escape_command_text(escape_for_display(file), ":,"));
}

std::string format_annotation(const Result& result, const Finding& finding, bool includes_hint) {
    const FindingGroup& cause = *finding.cause;
    const std::string subject = get_subject(cause);
    std::string message = (subject.empty() ? "" : subject + ": ") + format_finding(finding);
    if (finding.detail.empty()) {
        message.append("  ").append(escape_for_display(finding.message()));
    }
    if (includes_hint && !cause.hint.empty()) {
        message.append("\n").append(cause.hint);
    }
    return fmt::format("::{} {}{}title={}::{}\n", get_name(cause.severity),
                       format_file_property(finding.file.value_or(
                           result.files.empty() ? std::string_view(result.file) : "")),
                       finding.line == 0 ? "" : fmt::format("line={},", finding.line),
                       get_name(cause.code), escape_command_text(message));
}

class GithubReport : public Report {
public:
    GithubReport(BufferedWriter& out, std::string schema) : out_(out), schema_(std::move(schema)) {}

    void add(const Result& result) override {
        std::vector<std::optional<std::size_t>> last_files(result.causes.size(), SIZE_MAX);
        std::vector<std::string> first_annotations(result.causes.size());
        result.for_each_finding([&](const Finding& finding) {
            const std::size_t id = finding.cause->id;
            if (std::exchange(last_files[id], finding.file_index) == finding.file_index) {
                further_annotations_.write(format_annotation(result, finding, false));
            } else {
                first_annotations[id] += format_annotation(result, finding, true);
            }
        });
        for (const FindingGroup& cause : result.causes) {
            out_.write(first_annotations[cause.id]);
        }
        std::string notice = format_verdict_line(result);
        for (const std::string& line : format_evidence_lines(result)) {
            notice.append("\n").append(line);
        }
        out_.print("::notice title=rowcall::{}\n", escape_command_text(notice));
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        out_.print(
            "::error {}title=not checked::{}\n", format_file_property(file),
            escape_command_text(escape_for_display(reason) + "\n" + format_provenance(schema_)));
    }

    void finish() override { further_annotations_.copy_to(out_); }

private:
    BufferedWriter& out_;
    std::string schema_;
    TextSpool further_annotations_;
};

} // namespace

std::unique_ptr<Report> make_github_report(BufferedWriter& out, const ReportStyle& style) {
    return std::make_unique<GithubReport>(out, style.schema);
}

} // namespace rowcall

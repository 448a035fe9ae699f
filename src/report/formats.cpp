// The registry of report formats.
#include <array>

#include "report/report.hpp"

namespace rowcall {

ReportFactory make_text_report, make_json_report, make_junit_report, make_github_report,
    make_html_report;

namespace {

/// Owns a report's buffer, and flushes it after each call.
template <ReportFactory* Factory>
class BufferedReport : public Report {
public:
    BufferedReport(Output& output, const ReportStyle& style)
        : writer_(output), report_(Factory(writer_, style)) {}

    void add(const Result& result) override {
        report_->add(result);
        writer_.flush();
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        report_->add_failure(file, reason);
        writer_.flush();
    }

    void finish() override {
        report_->finish();
        writer_.flush();
    }

private:
    BufferedWriter writer_;
    std::unique_ptr<Report> report_;
};

template <ReportFactory* Factory>
std::unique_ptr<Report> make_buffered_report(Output& output, const ReportStyle& style) {
    return std::make_unique<BufferedReport<Factory>>(output, style);
}

constexpr auto report_formats = std::to_array<ReportFormat>({
    {"text", ".txt", false, make_buffered_report<make_text_report>},
    {"json", ".json", false, make_buffered_report<make_json_report>},
    {"junit", ".xml", false, make_buffered_report<make_junit_report>},
    {"github", "", false, make_buffered_report<make_github_report>},
    {"html", ".html", true, make_buffered_report<make_html_report>},
});

} // namespace

std::span<const ReportFormat> get_report_formats() {
    return report_formats;
}

} // namespace rowcall

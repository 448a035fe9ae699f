// JUnit XML: a suite for each file, with one case for its verdict or one for each cause.
#include <algorithm>
#include <span>

#include <pugixml.hpp>

#include "report/finding_lines.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"
#include "report/text_table.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

// CI servers refuse a report of 10 MB. As the report grows, it first stops listing findings, then
// merges a file's causes into one case, and at last merges the remaining files into one suite.
constexpr std::size_t listing_size_limit = 4'000'000;
constexpr std::size_t cause_size_limit = 7'000'000;
constexpr std::size_t suite_size_limit = 9'000'000;
constexpr std::size_t max_junit_text_size = 8000;

/// An upper bound of the size of `text` in XML.
std::size_t estimate_xml_size(std::string_view text) {
    const auto is_markup = [](char c) { return c == '&' || c == '<' || c == '>' || c == '"'; };
    return text.size() + 5 * static_cast<std::size_t>(std::ranges::count_if(text, is_markup));
}

class JunitReport : public Report, private pugi::xml_writer {
public:
    JunitReport(BufferedWriter& out, std::string schema) : out_(out), schema_(std::move(schema)) {
        out_.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rowcall\">\n");
    }

    void add(const Result& result) override {
        if (size_ > suite_size_limit) {
            ++(result.accepted ? omitted_accepted_count_ : omitted_failed_count_);
            return;
        }
        start_suite(format_file_name(result.file), result.schema);
        // A rejection shows as its causes, so that each counts once.
        if (result.accepted) {
            add_case("accepted");
        }
        std::span causes = result.causes;
        for (; !causes.empty() && size_ < cause_size_limit; causes = causes.subspan(1)) {
            add_cause(result, causes.front());
        }
        if (!causes.empty()) { // errors rank first
            add_omitted(format_count(causes.size(), "more cause"),
                        causes.front().severity == Severity::error);
        }
        std::string summary = format_verdict_line(result) + "\n" + format_line_counts(result);
        for (const std::string& line : format_evidence_lines(result)) {
            summary.append("\n").append(line);
        }
        suite_.append_child("system-out").text() = truncate_text(summary, 100'000).c_str();
        write_suite();
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        if (size_ > suite_size_limit) {
            ++omitted_failed_count_;
            return;
        }
        start_suite(format_file_name(file), schema_);
        set_attribute(add_case("not checked").append_child("error"), "message",
                      escape_for_display(reason));
        write_suite();
    }

    void finish() override {
        if (omitted_accepted_count_ + omitted_failed_count_ > 0) {
            start_suite("remaining files", schema_);
            add_omitted(fmt::format("{} accepted and {} not accepted",
                                    format_count(omitted_accepted_count_, "more file"),
                                    format_integer(omitted_failed_count_)),
                        omitted_failed_count_ > 0);
            write_suite();
        }
        out_.write("</testsuites>\n");
    }

private:
    static std::string truncate(std::string_view text) {
        return truncate_text(text, max_junit_text_size);
    }

    void write(const void* data, std::size_t size) override {
        out_.write({static_cast<const char*>(data), size});
        written_size_ += size;
    }

    void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
        const std::string text = truncate(value);
        node.append_attribute(name) = text.c_str();
        size_ += estimate_xml_size(text) + 40;
    }

    void start_suite(const std::string& name, const std::string& schema) {
        document_.reset();
        suite_ = document_.append_child("testsuite");
        set_attribute(suite_, "name", name);
        pugi::xml_node properties = suite_.append_child("properties");
        const auto add_property = [&](std::string_view key, std::string_view value) {
            const pugi::xml_node property = properties.append_child("property");
            set_attribute(property, "name", key);
            set_attribute(property, "value", value);
        };
        add_property("schema", escape_for_display(schema));
        add_property("version", get_version());
    }

    void write_suite() {
        const auto count_cases = [&](const char* child) {
            return std::ranges::count_if(suite_.children("testcase"), [&](pugi::xml_node test) {
                return child == nullptr || !test.child(child).empty();
            });
        };
        suite_.append_attribute("tests") = count_cases(nullptr);
        suite_.append_attribute("failures") = count_cases("failure");
        suite_.append_attribute("errors") = count_cases("error");
        suite_.print(*this, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
        size_ = written_size_;
    }

    pugi::xml_node add_case(std::string_view name) {
        const pugi::xml_node test = suite_.append_child("testcase");
        set_attribute(test, "classname", suite_.attribute("name").value());
        set_attribute(test, "name", name);
        return test;
    }

    void add_omitted(const std::string& name, bool has_error) {
        pugi::xml_node test = add_case(name);
        if (has_error) {
            set_attribute(test.append_child("failure"), "message",
                          "The report is at its size limit. The JSON report lists everything.");
        }
    }

    void add_cause(const Result& result, const FindingGroup& cause) {
        const std::string subject = get_subject(cause);
        pugi::xml_node test = add_case(
            fmt::format("{}{}{}", get_name(cause.code), subject.empty() ? "" : ": ", subject));
        std::string text = format_listing(result, cause) + truncate(cause.hint);
        const bool is_error = cause.severity == Severity::error;
        const pugi::xml_node body = test.append_child(is_error ? "failure" : "system-out");
        if (is_error) {
            set_attribute(body, "type", get_name(cause.code));
            set_attribute(body, "message", format_headline(cause));
        } else {
            text = fmt::format("warning: {}\n{}", truncate(format_headline(cause)), text);
        }
        body.text() = text.c_str();
        size_ += estimate_xml_size(text);
    }

    /// Each cause may use a fraction of the remaining capacity, so that later ones get some too.
    std::string format_listing(const Result& result, const FindingGroup& cause) const {
        const std::size_t capacity =
            (listing_size_limit - std::min(size_, listing_size_limit)) / 16;
        std::string listing;
        std::size_t listing_size = 0;
        std::uint64_t listed_count = 0;
        read_listed_findings(result, cause, [&](const Finding& finding) {
            const std::string line = truncate(format_finding(finding));
            listing.append(line) += '\n';
            listing_size += estimate_xml_size(line) + 1;
            ++listed_count;
            return listing_size < capacity;
        });
        if (listed_count < cause.count) {
            listing +=
                fmt::format("... {} not listed\n", format_integer(cause.count - listed_count));
        }
        return listing;
    }

    BufferedWriter& out_;
    std::string schema_;
    pugi::xml_document document_; ///< holds one suite at a time
    pugi::xml_node suite_;
    std::size_t written_size_ = 0;
    std::size_t size_ = 0; ///< `written_size_` plus an upper bound of the size of `suite_`
    std::uint64_t omitted_accepted_count_ = 0;
    std::uint64_t omitted_failed_count_ = 0;
};

} // namespace

std::unique_ptr<Report> make_junit_report(BufferedWriter& out, const ReportStyle& style) {
    return std::make_unique<JunitReport>(out, style.schema);
}

} // namespace rowcall

#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "rowcall/output.hpp"
#include "rowcall/result.hpp"

namespace rowcall {

struct ReportStyle {
    unsigned thread_count = 1;
    bool color = false;
    bool quiet = false;
    /// The text format leaves out why a file was not checked, since standard error shows that.
    bool omit_failure_reasons = false;
    std::string schema; ///< what `add_failure` names as the schema; may be empty
};

/// Writes the results of one run, file by file, in one format.
class Report {
public:
    virtual ~Report() = default;

    virtual void add(const Result& result) = 0;
    /// Records that `file` could not be checked.
    virtual void add_failure(const std::string& /*file*/, const std::string& /*reason*/) {}
    /// Call once, after the last file.
    virtual void finish() {}
};

struct ReportFormat {
    std::string_view name;      ///< for --format
    std::string_view extension; ///< for --report; may be empty
    bool needs_months;          ///< whether it shows `Result::months`
    std::unique_ptr<Report> (*make)(Output& output, const ReportStyle& style);
};

std::span<const ReportFormat> get_report_formats();

/// The meaning of the finding `code`, an example and the fix. Throws an Error if it is unknown.
std::string explain_finding(std::string_view code);
/// Every finding code, each with one sentence.
std::string format_code_list();

} // namespace rowcall

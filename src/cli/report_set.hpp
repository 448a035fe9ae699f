#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "platform/atomic_writer.hpp"
#include "rowcall/report.hpp"

namespace rowcall {

/// All reports of one run of `rowcall check`: the one on the screen, and each `--report`.
class ReportSet {
public:
    /// Without `screen`, only the files are written.
    ReportSet(const Options& options, Output* screen);

    bool needs_months() const { return needs_months_; }
    bool has_marked_copy() const { return !marked_copies_.empty(); }
    /// Whether the screen has received a file's result or failure.
    bool has_started() const { return has_started_; }

    void add(const Result& result);
    void add_failure(const std::string& file, const std::string& reason);
    /// Finishes the reports, and replaces the files.
    void commit();

private:
    void add_report(const ReportFormat& format, Output& output, const ReportStyle& style);

    std::deque<platform::AtomicWriter> files_;
    std::vector<std::unique_ptr<Report>> reports_;
    std::vector<std::pair<std::string, Output*>> marked_copies_; ///< each path, and its file
    bool needs_months_ = false;
    bool has_started_ = false;
};

} // namespace rowcall

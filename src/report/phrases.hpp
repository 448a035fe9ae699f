#pragma once

#include <string>
#include <vector>

#include "rowcall/result.hpp"
#include "util/byte_buffer.hpp"

// The wording that several reports share. All of it is printable.

namespace rowcall {

/// The verdict counts of one run.
struct VerdictCounts {
    std::uint64_t accepted = 0;
    std::uint64_t rejected = 0;
    std::uint64_t failed = 0;
};

/// "3 files: 1 accepted, 1 rejected, 1 not checked"
std::string format_verdict_counts(const VerdictCounts& counts);
std::string_view get_version();
/// "rowcall 0.2.0, schema books.toml"
std::string format_provenance(const std::string& schema);
/// "2026-01-31"
std::string format_day(std::chrono::sys_days day);
/// The time and the options of a run.
std::string format_audit_note(const Audit& audit);
/// `text`, or else its characters within `max_size` bytes and "...".
std::string truncate_text(std::string_view text, std::size_t max_size);
std::uint64_t count_findings(const Result& result, Severity severity);

/// "ACCEPTED" or "REJECTED"
std::string_view get_verdict_word(const Result& result);
/// The name of the file, or "standard input".
std::string format_file_name(const std::string& file);
/// "REJECTED  books.csv  rows in file 1,412  rows accepted 0"
std::string format_verdict_line(const Result& result);
/// "76 rows are bad, so none may go in"; empty if accepted.
std::string format_rejection_reason(const Result& result);
/// "1,413 lines = 1 header + 1,412 rows, confirmed by a second count"; empty if no table was read.
std::string format_line_counts(const Result& result);
/// What was found about the layout, what was filled down, and the like.
std::vector<std::string> format_layout_notes(const Result& result);

/// The rule or column that a cause is about, if any.
std::string get_subject(const FindingGroup& cause);
/// "date: 76 cells are not a date in yyyy-mm-dd"
std::string format_headline(const FindingGroup& cause);
/// "103,250.00", "unknown", or "" where the file has no amounts.
std::string format_affected_amount(const FindingGroup& cause, const Result& result);
/// `row 1338  A1338  "1/5/2026"`, and any detail.
void append_finding(ByteBuffer& out, const Finding& finding);
std::string format_finding(const Finding& finding);
/// "held on 1,412 rows"
std::string format_outcome(const RuleOutcome& rule);
/// A tally's value.
std::string format_group_label(const Group& group);
/// `"a", "b" and "c"`
std::string format_quoted_list(const std::vector<std::string>& texts);

} // namespace rowcall

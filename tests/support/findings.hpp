#pragma once

#include <string>

#include "rowcall/result.hpp"

namespace rowcall::test {

/// All findings in one text that a test can compare: "bad-date@3; missing-column@0".
inline std::string get_findings(const Result& result) {
    std::string text;
    result.for_each_finding([&](const Finding& finding) {
        text += text.empty() ? "" : "; ";
        text += get_name(finding.cause->code);
        text += '@';
        text += std::to_string(finding.row);
    });
    return text;
}

/// What `get_findings` gives for just one.
inline std::string finding_at(const std::string& code, std::uint64_t row) {
    return code + "@" + std::to_string(row);
}

} // namespace rowcall::test

#pragma once

#include <string>

#include "finding/catalogue.hpp"
#include "rowcall/report.hpp"

namespace rowcall {

/// What `rowcall explain CODE` prints.
std::string format_explanation(const CodeEntry& entry);

/// The content of docs/findings.md.
std::string format_findings_page();

} // namespace rowcall

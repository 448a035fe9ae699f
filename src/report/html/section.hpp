#pragma once

#include <string>
#include <vector>

#include "report/html/template_data.hpp"
#include "rowcall/result.hpp"

// The data of section.mustache, which shows one file.

namespace rowcall {

/// The values that the overview shows too.
TemplateObject make_section_summary(const Result& result);
TemplateObject make_section_details(const Result& result);
/// One row of the findings table.
std::vector<std::string> make_finding_cells(const Result& result, const Finding& finding);

} // namespace rowcall

#pragma once

#include "report/html/template_data.hpp"
#include "rowcall/result.hpp"

// Each function returns the data of one block of section.mustache, or false if there is no chart.

namespace rowcall {

/// A strip that represents the file from top to bottom, marked where its rows are bad.
TemplateData make_bad_row_map(const Result& result);
/// Rows and amounts by month, as a table with bars.
TemplateData make_month_chart(const Result& result);
/// The period of each file of a series, with its gaps and overlaps.
TemplateData make_timeline(const Result& result);

} // namespace rowcall

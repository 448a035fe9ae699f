#pragma once

#include <memory>

#include "rowcall/report.hpp"
#include "util/buffered_writer.hpp"

namespace rowcall {

/// The signature of the function that each format's file defines.
using ReportFactory = std::unique_ptr<Report>(BufferedWriter& out, const ReportStyle& style);

} // namespace rowcall

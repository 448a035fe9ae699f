#pragma once

#include <string>

#include "rowcall/input_source.hpp"
#include "rowcall/output.hpp"
#include "rowcall/result.hpp"
#include "rowcall/schema.hpp"

// The workbooks that rowcall writes. `name` identifies the output in error messages.
namespace rowcall {

/// Writes the blank workbook that people fill in: the header, a guide row and a sample row.
/// `resolver` opens the master lists, whose codes become drop-downs.
void write_template(const Schema& schema, const std::string& name, Output& output,
                    const InputResolver& resolver = open_file);

/// Writes the checked rows with every finding marked. The check must have set
/// `CheckOutputs::retain_rows`. Throws an Error if the rows exceed one of Excel's limits.
void write_marked_copy(const Result& result, const std::string& name, Output& output);

/// Writes the workbook that replaces a marked copy when `file` could not be checked.
void write_failure_workbook(const std::string& file, const std::string& reason,
                            const std::string& name, Output& output);

} // namespace rowcall

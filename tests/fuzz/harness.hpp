#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/plan.hpp"
#include "input/open_table.hpp"

namespace rowcall::fuzz {

/// Each fuzzer defines this.
void try_input(std::string_view input);

/// Ends the run, so that libFuzzer keeps the input.
void require(bool holds, std::string_view what);
void require_same(std::string_view a, std::string_view b);

/// Removes the first byte, which chooses a setting. An empty input gives 0.
unsigned consume_byte(std::string_view& input);
/// Removes the first line.
std::string consume_line(std::string_view& input);

/// One of a few schemas that between them use most types, settings and rules.
const Plan& get_plan(unsigned choice);

/// Every row, and the line account, that the reader makes of a file; or why it refused the file.
std::string format_rows(const Plan& plan, std::string_view bytes,
                        const ExecutionOptions& execution);
/// The JSON report. A second count that disagrees throws.
std::string format_report(const Plan& plan, std::string_view bytes,
                          const ExecutionOptions& execution);

} // namespace rowcall::fuzz

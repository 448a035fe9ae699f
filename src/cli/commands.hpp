#pragma once

#include <cstdint>

#include <string>

#include "cli/options.hpp"
#include "platform/atomic_writer.hpp"

namespace rowcall {

enum ExitStatus : std::uint8_t { exit_accepted, exit_rejected, exit_failed };

/// The whole program.
int run_command_line(int argc, const char* const* argv);

// The commands. `out` is standard output, which the caller commits.
ExitStatus run_check(const Options& options, platform::AtomicWriter& out);
ExitStatus run_init(const Options& options, platform::AtomicWriter& out);
ExitStatus run_template(const Options& options, platform::AtomicWriter& out);
ExitStatus run_reconcile(const Options& options, platform::AtomicWriter& out);
ExitStatus run_schemas(const Options& options, platform::AtomicWriter& out);
ExitStatus run_explain(const Options& options, platform::AtomicWriter& out);

/// Prints `message` to standard error.
void print_error(const std::string& message);

} // namespace rowcall

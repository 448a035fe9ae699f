#include "cli/commands.hpp"
#include "rowcall/report.hpp"

namespace rowcall {

ExitStatus run_explain(const Options& options, platform::AtomicWriter& out) {
    out.write(options.code.empty() ? format_code_list() : explain_finding(options.code));
    return exit_accepted;
}

} // namespace rowcall

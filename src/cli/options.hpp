#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rowcall/checker.hpp"
#include "rowcall/reconcile.hpp"

namespace CLI {
class App;
}

namespace rowcall {

/// All that the command line can say.
struct Options {
    std::vector<std::string> files;
    std::optional<std::string> schema;
    std::optional<std::string> imported_schema;
    std::optional<std::string> output;
    std::vector<std::string> reports;
    std::optional<std::string> baseline;
    std::string code;

    std::string format = "text";
    std::string color = "auto";
    bool quiet = false;
    bool audit = false;
    bool series = false;
    /// The first invalid option value. Parsing continues after it, so that all paths are known.
    std::optional<std::string> usage_error;

    unsigned thread_count = 0;
    ReadOptions read;
    CheckOptions check;
    ReconcileOptions reconcile;
};

/// The one definition of commands and options, behind parsing, --help, the manual page and the
/// shell completions.
void define_commands(CLI::App& app, Options& options);

} // namespace rowcall

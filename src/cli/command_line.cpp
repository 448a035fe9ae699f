#include <map>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "platform/process.hpp"
#include "rowcall/text.hpp"

namespace rowcall {
namespace {

/// After `--output=`, CLI11 would take the next argument for the value.
void reject_empty_values(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) {
        if (argument == "--") {
            return;
        }
        if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
            throw Error(fmt::format("{} needs a value, and that cannot be empty",
                                    argument.substr(0, argument.size() - 1)));
        }
    }
}

ExitStatus parse_and_run(const std::vector<std::string>& arguments, platform::AtomicWriter& out) {
    CLI::App app;
    app.allow_windows_style_options(false); // /dev/stdout is a path
    Options options;
    define_commands(app, options);
    reject_empty_values(arguments);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForVersion& version) {
        out.write(fmt::format("{}\n", version.what()));
        return exit_accepted;
    } catch (const CLI::Success&) {
        out.write(app.help());
        return exit_accepted;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        if (chosen.empty() && !arguments.empty() && !arguments.front().starts_with('-')) {
            std::vector<std::string> names;
            std::ranges::transform(app.get_subcommands({}), std::back_inserter(names),
                                   &CLI::App::get_name);
            throw Error(fmt::format("there is no command {}.{}", quote_text(arguments.front()),
                                    format_suggestion(arguments.front(), names)));
        }
        throw Error(fmt::format("{} (see: rowcall {}--help)", error.what(),
                                chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    if (app.get_subcommands().empty()) {
        platform::write_error(app.help());
        return exit_failed;
    }
    const std::map<std::string, ExitStatus (*)(const Options&, platform::AtomicWriter&)> commands =
        {{"check", run_check},         {"init", run_init},       {"template", run_template},
         {"reconcile", run_reconcile}, {"schemas", run_schemas}, {"explain", run_explain}};
    const std::string& command = app.get_subcommands().front()->get_name();
    if (options.usage_error && command != "check") { // check first replaces its reports
        throw Error(*options.usage_error);
    }
    const std::size_t argument_count = options.files.size();
    options.files = platform::expand_wildcards(std::move(options.files));
    if (options.files.size() != argument_count && command != "check" && command != "init") {
        throw Error(fmt::format(
            "a wildcard matches several files, and rowcall {} takes one in its place", command));
    }
    if (options.audit) {
        options.check.audit = Audit{.options = arguments};
    }
    return commands.at(command)(options, out);
}

} // namespace

void print_error(const std::string& message) {
    platform::write_error(fmt::format("rowcall: {}\n", escape_for_display(message)));
}

int run_command_line(int argc, const char* const* argv) {
    platform::prepare_process();
    platform::AtomicWriter out = platform::AtomicWriter::open_stdout();
    try {
        const ExitStatus status = parse_and_run(platform::get_arguments(argc, argv), out);
        out.commit();
        return status;
    } catch (const std::exception& exception) {
        print_error(describe_exception(exception));
        return exit_failed;
    }
}

} // namespace rowcall

// Writes the man page, the shell completions and the page of findings from the program's own
// definitions:  rowcall_manual man|bash|zsh|findings OUTPUT
#include <iostream>

#include <CLI/CLI.hpp>

#include "cli/options.hpp"
#include "platform/atomic_writer.hpp"
#include "report/explanation.hpp"
#include "util/buffered_writer.hpp"

namespace {

using Output = rowcall::BufferedWriter;

std::string escaped(const std::string& text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        result.append(special.contains(c) ? "\\" : "") += c;
    }
    return result;
}

std::string roff(const std::string& text) {
    return escaped(text, "-\\");
}

/// The words that an option takes, if it is a choice.
std::string get_choices(const CLI::Option& option) {
    std::string choices = option.get_type_name();
    std::ranges::replace(choices, '|', ' ');
    return choices != option.get_type_name() ? choices : "";
}

std::string all_codes() {
    std::string codes;
    for (const rowcall::CodeEntry& entry : rowcall::get_catalogue()) {
        codes.append(" ").append(entry.name);
    }
    return codes;
}

void write_man_page(const CLI::App& app, Output& out) {
    out.print(
        ".TH ROWCALL 1 \"\" \"{}\"\n.SH NAME\nrowcall \\- check a CSV or Excel file before an "
        "import\n",
        app.version());
    out.print(
        ".SH SYNOPSIS\n.B rowcall\n.I COMMAND\n[options]\n.SH "
        "DESCRIPTION\n{}\n.PP\n.nf\n{}\n.fi\n.SH COMMANDS\n",
        roff(app.get_description()), roff(app.get_footer()));
    for (const CLI::App* command : app.get_subcommands({})) {
        out.print(".SS rowcall {}\n{}\n", command->get_name(), roff(command->get_description()));
        for (const CLI::Option* option : command->get_options()) {
            out.print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option->get_name()),
                      option->get_items_expected_max() == 0 ? "" : roff(option->get_type_name()),
                      roff(option->get_description()));
        }
        out.print(".PP\n.nf\n{}\n.fi\n", roff(command->get_footer()));
    }
    out.write(
        ".SH SEE ALSO\nThe schema and the reading rules are described in the share/doc/rowcall "
        "directory.\n");
}

void write_bash_completion(const CLI::App& app, Output& out) {
    out.write(
        "_rowcall() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
        "    case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]} $word\" in\n");
    std::string commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        std::string options;
        for (const CLI::Option* option :
             command->get_options([](const CLI::Option* any) { return any->nonpositional(); })) {
            options += " " + option->get_name();
            if (const std::string choices = get_choices(*option); !choices.empty()) {
                out.print("    '{} {} '*) words='{}' ;;\n", command->get_name(), option->get_name(),
                          choices);
            }
        }
        out.print("    '{} '*' -'*) words='{}' ;;\n", command->get_name(), options);
        commands += command->get_name() + " ";
    }
    out.print("    'explain explain '*) words='{}' ;;\n    esac\n", all_codes());
    out.print("    ((COMP_CWORD > 1)) || words='{}--help --version'\n", commands);
    out.write(
        "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o default "
        "-F _rowcall rowcall\n");
}

void write_zsh_completion(const CLI::App& app, Output& out) {
    const auto described = [](std::string text) {
        std::erase(text, '\'');
        return escaped(text, "[]:");
    };
    out.write("#compdef rowcall\nif ((CURRENT == 2)); then\n    _values command");
    for (const CLI::App* command : app.get_subcommands({})) {
        out.print(" \\\n        '{}[{}]'", command->get_name(),
                  described(command->get_description()));
    }
    out.write("\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const CLI::App* command : app.get_subcommands({})) {
        out.print("{}) _arguments", command->get_name());
        for (const CLI::Option* option :
             command->get_options([](const CLI::Option* any) { return any->nonpositional(); })) {
            const std::string choices = get_choices(*option);
            const std::string value = choices.empty()
                                          ? (option->get_type_name() == "PATH" ? "_files" : " ")
                                          : "(" + choices + ")";
            out.print(" \\\n    '*{}[{}]{}'", option->get_name(),
                      described(option->get_description()),
                      option->get_items_expected_max() == 0 ? "" : ":value:" + value);
        }
        out.print(" \\\n    '*:argument:{}' ;;\n",
                  command->get_name() == "explain" ? "(" + all_codes() + ")" : "_files");
    }
    out.write("esac\n");
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv, argv + argc);
    const std::map<std::string, void (*)(const CLI::App&, Output&)> writers = {
        {"man", write_man_page},
        {"bash", write_bash_completion},
        {"zsh", write_zsh_completion},
        {"findings",
         [](const CLI::App&, Output& out) { out.write(rowcall::format_findings_page()); }}};
    CLI::App app;
    rowcall::Options options;
    rowcall::define_commands(app, options);
    auto file = rowcall::platform::AtomicWriter::open_atomic(arguments.at(2));
    Output out(file);
    writers.at(arguments.at(1))(app, out);
    out.flush();
    file.commit();
    return 0;
} catch (const std::exception& failure) {
    std::cerr << "rowcall_manual: " << failure.what() << '\n';
    return 1;
}

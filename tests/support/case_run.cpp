// Runs one case against the built program.
#include <fmt/format.h>

#include "config/json.hpp"
#include "support/case.hpp"
#include "support/support.hpp"
#include "text/text.hpp"

namespace rowcall::test {
namespace {

class CaseRun {
public:
    explicit CaseRun(const ConfigNode& test) : test_(test) {}

    void run() {
        test_.reject_unknown_keys(
            {"name",   "schema",         "input",         "encoding",       "sheets",
             "parts",  "edits",          "common_files",  "files",          "before",
             "run",    "command",        "args",          "exit",           "rows",
             "errors", "errors_include", "warnings",      "report",         "output",
             "stdout", "text_contains",  "text_excludes", "expected_files", "platforms"},
            "a case");
        write_inputs();
        const ConfigNode* script = test_.find("run");
        const Run run = shell(script != nullptr ? script->text() : command_line());
        const ConfigNode* exit = test_.find("exit");
        const bool lists_errors =
            !get_items(test_, "errors").empty() || !get_items(test_, "errors_include").empty();
        const int status = exit != nullptr ? exit->as_integer(0, 255) : int{lists_errors};
        require(run.status == status, fmt::format("status {}, not {}", status, run.status));
        verify_text(run, status == 2 ? run.err : run.out);
        verify_files();
        if (script == nullptr && status != 2) {
            verify_json(status);
        } else {
            for (const char* key : {"rows", "errors", "errors_include", "warnings", "report"}) {
                require(test_.find(key) == nullptr, fmt::format("a report for the key {}", key));
            }
        }
    }

    const std::string& transcript() const { return transcript_; }

private:
    Run shell(const std::string& script) {
        Run run = directory_.shell("set -e -o pipefail\n" + script);
        transcript_ += run.out.substr(0, 2000) + run.err.substr(0, 2000);
        return run;
    }

    void write_inputs() {
        for (const char* key : {"common_files", "files"}) {
            for (const ConfigNode& file : get_items(test_, key)) {
                directory_.write(file.key, file.text());
            }
        }
        if (const ConfigNode* schema = test_.find("schema")) {
            directory_.write(schema->text().starts_with('{') ? "schema.json" : "schema.toml",
                             schema->text());
        }
        if (const ConfigNode* input = test_.find("input")) {
            directory_.write("in.csv", input->text());
        }
        if (test_.find("sheets") != nullptr || test_.find("parts") != nullptr) {
            directory_.write("in.xlsx", make_case_workbook(test_));
        }
        if (const ConfigNode* encoding = test_.find("encoding")) {
            prepare("iconv -f utf-8 -t " + encoding->text() + " in.csv >saved; mv saved in.csv");
        }
        if (const ConfigNode* before = test_.find("before")) {
            prepare(before->text());
        }
    }

    void prepare(const std::string& script) {
        require(shell(script).status == 0, "the preparation to succeed");
    }

    bool is_check() const { return test_.find("command") == nullptr; }

    std::string command_line() const {
        std::string line = fmt::format("rowcall {} in.{} --schema schema.{}",
                                       is_check() ? "check" : test_.get_required("command").text(),
                                       directory_.has("in.xlsx") ? "xlsx" : "csv",
                                       directory_.has("schema.json") ? "json" : "toml");
        for (const ConfigNode& argument : get_items(test_, "args")) {
            line += fmt::format(" '{}'", replace_all(argument.text(), "'", R"('\'')"));
        }
        line += is_check() ? " --report report.json" : "";
        return line + (test_.find("output") != nullptr ? " --output clean.csv" : "");
    }

    void verify_text(const Run& run, const std::string& shown) const {
        if (const ConfigNode* prints = test_.find("stdout")) {
            require(run.out == prints->text(), "it to print:\n" + prints->text());
        }
        for (const ConfigNode& text : get_items(test_, "text_contains")) {
            require(fold_name(shown).contains(fold_name(text.text())), "it to say " + text.text());
        }
        for (const ConfigNode& text : get_items(test_, "text_excludes")) {
            require(!shown.contains(text.text()), "it not to say " + text.text());
        }
    }

    void verify_files() const {
        const auto verify = [&](const std::string& name, const ConfigNode& expected) {
            if (expected.kind == ConfigNode::Kind::flag) {
                require(directory_.has(name) == expected.as_bool(),
                        name + " to exist: " + expected.value);
            } else {
                const std::string got = directory_.read(name);
                require(got == expected.text(),
                        fmt::format("in {}:\n{}not:\n{}", name, expected.text(), got));
            }
        };
        if (const ConfigNode* output = test_.find("output")) {
            verify("clean.csv", *output);
        }
        for (const ConfigNode& file : get_items(test_, "expected_files")) {
            verify(file.key, file);
        }
    }

    void verify_json(int status) {
        const std::string json = is_check()
                                     ? directory_.read("report.json")
                                     : directory_.shell(command_line() + " --format json").out;
        transcript_ += json.substr(0, 2000);
        verify_report(test_, parse_json(json, "the report"), status == 0);
    }

    const ConfigNode& test_;
    TempDirectory directory_;
    std::string transcript_;
};

} // namespace

std::string run_case(const ConfigNode& test) {
    CaseRun run(test);
    try {
        run.run();
        return {};
    } catch (const std::exception& failure) {
        return fmt::format("{}: {}\n{}\n\n{}", test.location, test.get_required("name").text(),
                           failure.what(), run.transcript());
    }
}

} // namespace rowcall::test

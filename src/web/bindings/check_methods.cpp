#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "bad_rows.hpp"
#include "check_result.hpp"
#include "host.hpp"
#include "methods.hpp"
#include "rowcall/checker.hpp"
#include "rowcall/inspect.hpp"
#include "rowcall/reconcile.hpp"
#include "rowcall/report.hpp"
#include "rowcall/workbook.hpp"
#include "schema_input.hpp"

namespace rowcall::web {
namespace {

ControlTotal parse_control_total(const JsValue& total) {
    const std::string text = get_string(total, "figure");
    const std::optional<Decimal> figure = parse_decimal(text);
    if (!figure) {
        throw Error(fmt::format(
            "The control total {} is not a number. Write it in plain digits with a decimal point, "
            "such as 1234.50.",
            quote_text(text)));
    }
    return {*figure, get_optional_string(total, "column"), get_optional_string(total, "value")};
}

/// The arguments with which the command line would do the same check, for the audit record.
std::vector<std::string> make_equivalent_arguments(const JsValue& input,
                                                   const CheckOptions& options) {
    std::vector<std::string> arguments{"check"};
    const auto add_option = [&](const char* name, const std::string& value) {
        if (!value.empty()) {
            arguments.insert(arguments.end(), {name, value});
        }
    };
    const std::vector<JsValue> files = get_elements(input["files"]);
    if (files.size() > 1) {
        arguments.emplace_back("--series");
    }
    for (const JsValue& file : files) {
        arguments.push_back(get_string(file, "name"));
    }
    add_option("--schema", get_string(input["schema"], "name"));
    const JsValue read_options = input["schema"]["readOptions"];
    add_option("--encoding", get_string(read_options, "encoding"));
    add_option("--delimiter", get_string(read_options, "delimiter"));
    add_option("--sheet", get_string(read_options, "sheet"));
    add_option("--header-row", get_string(read_options, "headerRow"));
    add_option("--baseline", options.baseline ? options.baseline->get_name() : "");
    for (const auto& [figure, column, value] : options.control_totals) {
        if (!column) {
            add_option("--expect-rows", figure.to_string());
        } else if (!value) {
            add_option("--expect-total", fmt::format("{}={}", *column, figure.to_string()));
        } else {
            add_option("--expect-count",
                       fmt::format("{}:{}={}", *column, *value, figure.to_string()));
        }
    }
    if (options.strict) {
        arguments.emplace_back("--strict");
    }
    return arguments;
}

/// A `CheckInput` of protocol.ts, with its schema loaded.
class BrowserCheck {
public:
    BrowserCheck(const JsValue& input, const JsValue& host)
        : input_(input),
          run_(make_run_options(host)),
          files_(open_browser_files(host, input["files"])),
          options_{.strict = input["isStrict"].as<bool>(),
                   .by_month = true,
                   .resolver = make_resolver(input["schema"], host)},
          schema_(load_schema_input(input["schema"], options_.resolver)) {
        for (const JsValue& total : get_elements(input["controlTotals"])) {
            options_.control_totals.push_back(parse_control_total(total));
        }
        if (!input["baseline"].isNull()) {
            options_.baseline = open_browser_file(host, input["baseline"]);
        }
    }

    void enable_audit() {
        options_.audit = Audit{.options = make_equivalent_arguments(input_, options_)};
    }

    Result run_check(const CheckOutputs& outputs) const {
        const Checker checker(*schema_, options_, run_);
        return files_.size() == 1 ? checker.check(files_.front(), outputs, run_)
                                  : checker.check_series(files_, outputs, run_);
    }

    const std::vector<InputPtr>& get_files() const { return files_; }
    const Schema& get_schema() const { return *schema_; }

private:
    JsValue input_;
    RunOptions run_;
    std::vector<InputPtr> files_;
    CheckOptions options_;
    SchemaPtr schema_;
};

void write_html_report(const Result& result, Output& output) {
    const auto report =
        std::ranges::find(get_report_formats(), "html", &ReportFormat::name)->make(output, {});
    report->add(result);
    report->finish();
}

ReconcileInput open_reconcile_input(const JsValue& file, const JsValue& schema,
                                    const JsValue& host) {
    return {open_browser_file(host, file), load_schema_input(schema, make_resolver(schema, host))};
}

JsValue read_header(const ReconcileInput& side) {
    return make_escaped_array(read_rows(side.input, *side.schema, {}, {}));
}

} // namespace

JsValue check_input_files(const JsValue& input, const JsValue& host) {
    const BrowserCheck check(input, host);
    const Result result = check.run_check({});
    host.call<void>("reportVerdict", convert_result(result));
    return collect_bad_rows(result, check.get_files(), check.get_schema(), host);
}

JsValue export_file(const JsValue& input, const JsValue& host) {
    const std::string kind = get_string(input, "kind");
    BlobOutput content(host, "content");
    BrowserCheck check(input["check"], host);
    check.enable_audit();
    const Result result = check.run_check(
        {.clean_csv = kind == "rows" ? &content : nullptr, .retain_rows = kind == "marked"});
    if (kind == "marked") {
        write_marked_copy(result, "the marked workbook", content);
    } else if (kind == "report") {
        write_html_report(result, content);
    } else if (result.accepted) {
        BlobOutput report(host, "report");
        write_html_report(result, report);
    } else {
        throw Error("The file is no longer accepted, so no rows are written. Choose it again.");
    }
    return JsValue::null();
}

JsValue reconcile_files(const JsValue& input, const JsValue& host) {
    const JsValue imported_schema =
        input[input["importedSchema"].isNull() ? "schema" : "importedSchema"];
    const ReconcileInput source = open_reconcile_input(input["source"], input["schema"], host);
    const ReconcileInput imported = open_reconcile_input(input["imported"], imported_schema, host);
    const FileComparison comparison(
        source, imported,
        {.key_columns = emscripten::vecFromJSArray<std::string>(input["keys"]),
         .ignored_columns = emscripten::vecFromJSArray<std::string>(input["ignoredColumns"])},
        make_run_options(host));
    BlobOutput missing_rows(host, "content");
    comparison.write_missing_rows(missing_rows);
    StringOutput report;
    comparison.write_json(report);
    return make_object(
        {{"report", JsValue::global("JSON").call<JsValue>("parse", report.get_text())},
         {"sourceHeader", read_header(source)},
         {"importedHeader", read_header(imported)}});
}

} // namespace rowcall::web

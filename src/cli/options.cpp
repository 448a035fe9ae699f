#include "cli/options.hpp"

#include <charconv>

#include <CLI/CLI.hpp>

#include "rowcall/report.hpp"
#include "rowcall/text.hpp"

namespace rowcall {
namespace {

/// CLI11 would read 010 as octal.
std::uint64_t read_count(std::string_view text, std::uint64_t min_count = 0,
                         std::uint64_t max_count = INT64_MAX) {
    std::uint64_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size() || count < min_count ||
        count > max_count) {
        throw std::invalid_argument(
            max_count == INT64_MAX
                ? "it takes a whole number in plain digits"
                : fmt::format("it takes a whole number from {} to {}", min_count, max_count));
    }
    return count;
}

std::pair<std::string, std::string> split_at(const std::string& text, std::size_t at,
                                             const char* form) {
    if (at == std::string::npos) {
        throw std::invalid_argument(fmt::format("write it as {}", form));
    }
    return {text.substr(0, at), text.substr(at + 1)};
}

/// Adds options to one command. A reader may throw std::invalid_argument.
class Command {
public:
    Command(CLI::App& app, const char* name, const char* job, const char* examples,
            Options& options)
        : app_(*app.add_subcommand(name, job)), options_(options) {
        app_.footer(fmt::format("Examples:\n{}", examples));
    }

    CLI::Option* option(const std::string& name, const std::string& value, const std::string& help,
                        std::function<void(const std::string&)> read) {
        const auto read_each = [name, &options = options_, command = app_.get_name(),
                                read = std::move(read)](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                try {
                    if (text.empty() && name.starts_with("--")) {
                        throw std::invalid_argument("the value cannot be empty");
                    }
                    read(text);
                } catch (const std::invalid_argument& error) {
                    options.usage_error = options.usage_error.value_or(fmt::format(
                        "{} {}: {} (see: rowcall {} --help)", name, text, error.what(), command));
                }
            }
            return true;
        };
        return app_.add_option(name, read_each, help)->type_name(value);
    }

    CLI::Option* text(const std::string& name, const std::string& value, const std::string& help,
                      std::optional<std::string>& into) {
        return option(name, value, help, [&into](const std::string& given) { into = given; });
    }

    void repeatable(const std::string& name, const std::string& value, const std::string& help,
                    std::function<void(const std::string&)> read) {
        option(name, value, help + " Repeatable.", std::move(read))
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    void choice(const std::string& name, const std::vector<std::string>& choices,
                const std::string& help, std::string& into) {
        option(name, CLI::detail::join(choices, "|"), help,
               [choices, &into](const std::string& given) {
                   if (!std::ranges::contains(choices, given)) {
                       throw std::invalid_argument("that is not a choice." +
                                                   format_suggestion(given, choices));
                   }
                   into = given;
               });
    }

    void flag(const std::string& name, const std::string& help, bool& into) {
        app_.add_flag(name, into, help);
    }

    CLI::Option* files(const std::string& help) {
        return app_.add_option("FILE", options_.files, help)->type_name("");
    }

    CLI::Option* argument(const std::string& name, const std::string& help) {
        return option(name, "", help, [&options = options_](const std::string& given) {
            options.files.push_back(given);
        });
    }

    void schema() {
        text("--schema", "PATH",
             "The schema: TOML, a Table Schema (.json) or a built-in name. Default: rowcall.toml.",
             options_.schema);
    }

    void reading() {
        Options& options = options_;
        option("--delimiter", "CHAR", "The character between columns, or tab.",
               [&](const std::string& given) { options.read.delimiter = parse_delimiter(given); });
        option("--encoding", "NAME", "The text's encoding, such as windows-1252 or utf-16.",
               [&](const std::string& given) { options.read.encoding = validate_encoding(given); });
        text("--sheet", "NAME", "The sheet of a workbook.", options.read.sheet);
        option("--header-row", "N", "The row of the header, from 1. Default: found.",
               [&](const std::string& given) {
                   options.read.header_row =
                       static_cast<std::uint64_t>(read_count(given, 1, INT32_MAX));
               });
        option("--threads", "N", "How many threads to use. Default: one on each core.",
               [&](const std::string& given) {
                   options.thread_count = static_cast<unsigned>(read_count(given, 1, 1024));
               });
    }

private:
    CLI::App& app_;
    Options& options_;
};

void define_control_figures(Command& check, std::vector<ControlTotal>& control_totals) {
    check.option(
        "--expect-rows", "N", "The number of rows that the file must have.",
        [&](const std::string& given) { control_totals.push_back({{read_count(given)}}); });
    check.repeatable(
        "--expect-total", "COLUMN=AMOUNT", "The sum that a column must have.",
        [&](const std::string& given) {
            const auto [column, figure] = split_at(given, given.rfind('='), "COLUMN=AMOUNT");
            const auto amount = parse_decimal(figure);
            if (!amount) {
                throw std::invalid_argument(
                    "write the amount in plain digits with a decimal point, such as 1234.50");
            }
            control_totals.push_back({*amount, column});
        });
    check.repeatable(
        "--expect-count", "COLUMN:VALUE=N", "How many rows must have a value.",
        [&](const std::string& given) {
            const auto [subject, count] = split_at(given, given.rfind('='), "COLUMN:VALUE=N");
            const auto [column, value] = split_at(subject, subject.find(':'), "COLUMN:VALUE=N");
            control_totals.push_back({{read_count(count)}, column, value});
        });
}

void define_check(CLI::App& app, Options& options) {
    Command check(app, "check", "Check files against a schema. One error rejects the whole file.",
                  "  rowcall check books.csv --schema books.toml\n"
                  "  rowcall check prices.xlsx --baseline last.xlsx --report marked.xlsx\n"
                  "  rowcall check incoming/*.csv --format junit --report report.html\n"
                  "  rowcall check sales.csv.gz --expect-rows 1412 --output - | import-sales",
                  options);
    check.files("CSV or xlsx files; - is standard input. With none: all files of all datasets.");
    check.schema();
    std::vector<std::string> formats;
    std::ranges::transform(get_report_formats(), std::back_inserter(formats),
                           [](const ReportFormat& format) { return std::string(format.name); });
    check.choice("--format", formats, "What standard output gets. Default: text.", options.format);
    check.repeatable("--report", "PATH",
                     "Also write a report: .txt, .json, .xml, .html, or .xlsx for a marked copy.",
                     [&](const std::string& given) { options.reports.push_back(given); });
    check.text("--output", "PATH",
               "If the file is accepted, write its rows as clean CSV; - is standard output.",
               options.output);
    define_control_figures(check, options.check.control_totals);
    check.text("--baseline", "PATH", "The last good file, for variance rules.", options.baseline);
    check.flag("--series", "Check the files as one ledger, in the order of their first dates.",
               options.series);
    check.flag("--strict", "Count warnings as errors.", options.check.strict);
    check.option("--max-findings", "N", "List only the first N findings. The counts stay whole.",
                 [&](const std::string& given) { options.check.max_findings = read_count(given); });
    check.reading();
    check.option("--today", "DATE", "The day that \"today\" means in the schema, as yyyy-mm-dd.",
                 [&](const std::string& given) {
                     const auto day = parse_iso_date(given);
                     if (!day) {
                         throw std::invalid_argument("write the day as yyyy-mm-dd");
                     }
                     options.check.today = day;
                 });
    check.flag("--audit",
               "Add the time, the options and the SHA-256 of every file read to the reports.",
               options.audit);
    check.flag("--quiet", "Print only the verdict with its two counts.", options.quiet);
    check.choice("--color", {"auto", "always", "never"}, "When to use colour. Default: auto.",
                 options.color);
}

void define_reconcile(CLI::App& app, Options& options) {
    Command reconcile(
        app, "reconcile", "After an import: list the rows that did not arrive.",
        "  rowcall reconcile books.csv exported.csv --schema books.toml\n"
        "  rowcall reconcile books.xlsx exported.csv --key reference --output missing.csv",
        options);
    reconcile.argument("SOURCE", "The file that was imported.")->required();
    reconcile.argument("IMPORTED", "An export of what arrived.")->required();
    reconcile.schema();
    reconcile.text("--imported-schema", "PATH",
                   "The export's own schema. The columns that both name are compared.",
                   options.imported_schema);
    reconcile.repeatable(
        "--key", "COLUMN", "Pair the rows that arrived changed by this column.",
        [&](const std::string& given) { options.reconcile.key_columns.push_back(given); });
    reconcile.repeatable(
        "--ignore-column", "COLUMN", "Do not compare this column; either file may lack it.",
        [&](const std::string& given) { options.reconcile.ignored_columns.push_back(given); });
    reconcile.choice("--format", {"text", "json"}, "What standard output gets. Default: text.",
                     options.format);
    reconcile.text("--output", "PATH", "Write the missing rows as CSV, under the source's header.",
                   options.output);
    reconcile.reading();
}

} // namespace

void define_commands(CLI::App& app, Options& options) {
    app.name("rowcall");
    app.description(
        "Checks a CSV or Excel file before an import, so that no row is lost in silence.");
    app.footer(
        "Examples:\n"
        "  rowcall init march.csv > rowcall.toml\n"
        "  rowcall check april.csv\n"
        "  rowcall check --help\n\n"
        "Exit status: 0 accepted, 1 rejected, 2 could not check.");
    app.set_version_flag("--version", "rowcall " ROWCALL_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);

    define_check(app, options);

    Command init(app, "init", "Print a draft schema from one or several months' files.",
                 "  rowcall init january.csv february.csv > rowcall.toml", options);
    init.files("CSV or xlsx files; - is standard input.")->required();
    init.text("--output", "PATH", "Write the draft to this file, in place of standard output.",
              options.output);
    init.reading();

    Command blank(app, "template", "Write the blank workbook that people fill in.",
                  "  rowcall template --schema books.toml --output books.xlsx", options);
    blank.schema();
    blank.text("--output", "PATH", "The workbook to write (.xlsx).", options.output)->required();

    define_reconcile(app, options);

    Command schemas(app, "schemas", "List the built-in schemas, or print one.",
                    "  rowcall schemas\n  rowcall schemas xero-bank-dmy\n"
                    "  rowcall check statement.csv --schema xero-bank-dmy",
                    options);
    schemas.option("NAME", "", "A built-in schema. Without one, list them all.",
                   [&](const std::string& given) { options.schema = given; });

    Command explain(app, "explain", "Say what a finding means and how to fix it.",
                    "  rowcall explain\n  rowcall explain bad-date", options);
    explain.option("CODE", "", "A finding's code. Without one, list them all.",
                   [&](const std::string& given) { options.code = given; });
}

} // namespace rowcall

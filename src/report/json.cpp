// One object a file, each on one line. Keys may be added, never changed.
#include <ranges>

#include "report/json_writer.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"

namespace rowcall {
namespace {

class JsonReport : public Report {
public:
    JsonReport(BufferedWriter& out, std::string schema)
        : out_(out), json_(out), schema_(std::move(schema)) {}

    void add(const Result& result) override {
        json_.write_object([&] {
            write_verdict(result.file, result.accepted ? "accepted" : "rejected", result.schema);
            write_counts(result);
            write_layout(result);
            write_period(result);
            write_figures(result);
            write_conversion(result.conversion);
            write_audit(result.audit);
            json_.write_objects("causes", result.causes,
                                [&](const FindingGroup& cause) { write_cause(cause); });
            json_.write_array("findings", [&] {
                result.for_each_finding([&](const Finding& finding) {
                    json_.write_object([&] {
                        if (!result.files.empty()) {
                            json_.write_member("file", finding.file);
                        }
                        write_finding(finding);
                    });
                });
            });
        });
        out_.write("\n");
    }

    void add_failure(const std::string& file, const std::string& reason) override {
        json_.write_object([&] {
            write_verdict(file, "error", schema_);
            json_.write_member("message", reason);
        });
        out_.write("\n");
    }

private:
    void write_verdict(const std::string& file, std::string_view verdict,
                       const std::string& schema) {
        json_.write_member("report_version", 1);
        json_.write_member("file", file);
        json_.write_member("verdict", verdict);
        json_.write_member_or_null("schema", schema);
        json_.write_member("version", get_version());
    }

    void write_conversion(const std::optional<Conversion>& conversion) {
        if (!conversion) {
            return;
        }
        json_.write_object("conversion", [&] {
            json_.write_member("schema", conversion->schema);
            json_.write_objects("totals", conversion->totals, [&](const ConvertedTotal& total) {
                json_.write_member("column", total.column);
                json_.write_member("source", total.source);
                json_.write_member("source_total", total.source_total);
                json_.write_member("result_total", total.result_total);
            });
        });
    }

    void write_audit(const std::optional<Audit>& audit) {
        if (!audit) {
            return;
        }
        json_.write_object("audit", [&] {
            json_.write_member("time", audit->time);
            json_.write_member("options", audit->options);
            json_.write_objects("files", audit->files, [&](const AuditFile& file) {
                json_.write_member("role", file.role);
                json_.write_member("path", file.path);
                json_.write_member("bytes", file.bytes);
                json_.write_member("sha256", file.sha256);
            });
        });
    }

    void write_groups(std::string_view key, const std::vector<Group>& groups) {
        json_.write_object(key, [&] {
            for (const Group& group : groups) {
                json_.write_member(group.value, group);
            }
        });
    }

    void write_counts(const Result& result) {
        json_.write_object("rows", [&] {
            json_.write_member("in_file", result.rows.in_file);
            json_.write_member("accepted", result.rows.accepted);
            json_.write_member("bad", result.rows.bad);
        });
        json_.write_object("lines", [&] {
            json_.write_member("total", result.lines.total);
            json_.write_member("title", result.lines.title);
            json_.write_member("header", result.lines.header);
            json_.write_member("rows", result.lines.rows);
            json_.write_member("continued", result.lines.continued);
            json_.write_member("blank", result.lines.blank);
            json_.write_member("skipped", result.lines.skipped);
            json_.write_member("footer", result.lines.footer);
        });
    }

    void write_layout(const Result& result) {
        const Layout& layout = result.layout;
        json_.write_object("layout", [&] {
            json_.write_member("delimiter",
                               layout.delimiter.transform([](char c) { return std::string{c}; }));
            json_.write_member("sheet", layout.sheet);
            json_.write_member_or_null("header_row", layout.header_row);
            json_.write_member("other_sheets", layout.other_sheets);
            json_.write_member("hidden_rows", layout.hidden_rows);
        });
        constexpr std::size_t max_excluded_line_count = 100;
        json_.write_objects("excluded_lines",
                            result.excluded_lines | std::views::take(max_excluded_line_count),
                            [&](const ExcludedLine& line) {
                                json_.write_member("row", line.row);
                                json_.write_member("kind", get_name(line.kind));
                                json_.write_member("value", line.value);
                            });
        json_.write_member("filled_down", result.filled_down);
        json_.write_array("skipped", [&] {
            result.for_each_skipped([&](std::uint64_t line, std::string_view text) {
                json_.write_object([&] {
                    json_.write_member("line", line);
                    json_.write_member("value", text);
                });
            });
        });
    }

    void write_dates(const std::optional<Period>& period) {
        json_.write_member_or_null("first", period ? format_day(period->first) : "");
        json_.write_member_or_null("last", period ? format_day(period->last) : "");
    }

    void write_balances(const std::optional<Balances>& balances) {
        json_.write_member("opening", balances ? std::optional(balances->opening) : std::nullopt);
        json_.write_member("closing", balances ? std::optional(balances->closing) : std::nullopt);
    }

    void write_period(const Result& result) {
        json_.write_key("period");
        result.period ? json_.write_object([&] { write_dates(result.period); })
                      : json_.write_value(std::nullopt);
        json_.write_key("balances");
        result.balances ? json_.write_object([&] { write_balances(result.balances); })
                        : json_.write_value(std::nullopt);
        if (!result.files.empty()) {
            json_.write_objects("files", result.files, [&](const SeriesFile& file) {
                json_.write_member("file", file.file);
                json_.write_member("rows", file.rows);
                write_dates(file.period);
                write_balances(file.balances);
                write_layout(*file.result);
            });
        }
    }

    void write_figures(const Result& result) {
        json_.write_member("totals", result.totals);
        write_groups("currencies", result.currencies);
        json_.write_object("tallies", [&] {
            for (const Tally& tally : result.tallies) {
                write_groups(tally.column, tally.groups);
            }
        });
        json_.write_objects("rules", result.rules, [&](const RuleOutcome& rule) {
            json_.write_member("rule", rule.rule);
            json_.write_member("rows", rule.rows);
            json_.write_member("held", rule.held);
        });
    }

    void write_cause(const FindingGroup& cause) {
        json_.write_member("code", get_name(cause.code));
        json_.write_member("severity", get_name(cause.severity));
        json_.write_member("column", cause.column);
        json_.write_member("rule", cause.rule);
        json_.write_member("count", cause.count);
        json_.write_member("impact", cause.impact);
        if (!cause.impact_by_currency.empty()) {
            json_.write_object("impact_by_currency", [&] {
                for (const auto& [currency, amount] : cause.impact_by_currency) {
                    json_.write_member(currency, amount);
                }
            });
        }
        json_.write_member("message", cause.message);
        json_.write_member_or_null("hint", cause.hint);
    }

    void write_finding(const Finding& finding) {
        json_.write_member("code", get_name(finding.cause->code));
        json_.write_member("severity", get_name(finding.cause->severity));
        json_.write_member_or_null("row", finding.row);
        json_.write_member_or_null("line", finding.line);
        json_.write_member_or_null("cell", finding.cell());
        json_.write_member("column", finding.column);
        json_.write_member("value", finding.value);
        json_.write_member("message", finding.message());
    }

    BufferedWriter& out_;
    JsonWriter json_;
    std::string schema_;
};

} // namespace

std::unique_ptr<Report> make_json_report(BufferedWriter& out, const ReportStyle& style) {
    return std::make_unique<JsonReport>(out, style.schema);
}

} // namespace rowcall

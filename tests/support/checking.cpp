#include <algorithm>

#include "engine/check_file.hpp"
#include "engine/reference_files.hpp"
#include "loader/schema_loader.hpp"
#include "report/report.hpp"
#include "support/support.hpp"

namespace rowcall::test {

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

Result check_text(std::string_view schema_toml, std::string_view data, const CheckOptions& options,
                  const ExecutionOptions& execution) {
    const Schema schema = parse_schema(schema_toml, "schema.toml");
    const Plan plan(schema, options, load_references(schema, options, execution));
    return check_file(plan, make_memory_input("in.csv", std::string(data)), execution);
}

std::string format_json(const Result& result) {
    StringOutput out;
    const auto formats = get_report_formats();
    const auto report = std::ranges::find(formats, "json", &ReportFormat::name)->make(out, {});
    report->add(result);
    report->finish();
    return out.get_text();
}

} // namespace rowcall::test

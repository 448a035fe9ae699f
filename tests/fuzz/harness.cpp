#include "harness.hpp"

#include <cstdlib>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "engine/check_file.hpp"
#include "loader/schema_loader.hpp"
#include "report/report.hpp"
#include "table/pipeline.hpp"

namespace rowcall::fuzz {
namespace {

constexpr std::string_view ledger_columns = R"(
column = [
  { name = "date", type = "date", format = ["yyyy-mm-dd", "d/m/yyyy"] },
  { name = "id", type = "integer" },
  { name = "memo", blank = true },
  { name = "amount", type = "money", grouping = ",", negative = ["minus", "brackets"] },
]
)";

constexpr std::string_view ledger_settings[] = {
    "",
    R"(rule = [
  { kind = "total", label = "Total", columns = ["amount"] },
  { kind = "sequence", column = "id" },
  { kind = "sorted", column = "date" },
  { kind = "tally", by = "memo" },
])",
    R"(file = { skip = ["^#"], footer = "^End", short_rows = true }
rule = [
  { kind = "stated", pattern = 'rows: (\d+)' },
  { kind = "balance", amount = "amount", per = "id" },
  { kind = "unique", columns = ["date", "memo"] },
])",
    R"(file = { quote = "none", extra_columns = "ignore", final_newline = true }
rule = [
  { kind = "running-balance", balance = "amount", add = ["id"] },
  { kind = "formula", check = "[id] * [id] >= [amount]" },
  { kind = "one-of", columns = ["id", "amount"] },
])",
    "file = { header = false, trailing_delimiter = true }",
    R"(file = { encoding = "shift_jis", delimiter = "," })",
};

constexpr std::string_view other_schemas[] = {
    R"(column = [{ name = "memo", unique = true }])",
    R"(column = [
  { name = "date", type = "datetime", fill_down = true },
  { name = "id", type = "boolean", optional = true },
  { name = "memo", multiline = true, max_length = 9, trim = false },
  { name = "amount", type = "decimal", exponent = true, min = 0, fill_down = true },
])",
};

std::string described(const Row& row) {
    std::string text =
        fmt::format("row {} line {}+{} role {} damage {} {} {} {} <{}>", row.number, row.line,
                    row.lines, static_cast<int>(row.kind), static_cast<int>(row.parse_error),
                    row.overflows, row.hides_row, row.unterminated, row.get_raw_text());
    for (const Cell& cell : row.cells()) {
        text += fmt::format(" {}<{}>", static_cast<char>(cell.kind), cell.text);
    }
    return text + "\n";
}

} // namespace

void require(bool holds, std::string_view what) {
    if (!holds) {
        fmt::print(stderr, "does not hold: {}\n", what);
        std::abort();
    }
}

void require_same(std::string_view a, std::string_view b) {
    require(a == b, a == b ? "" : fmt::format("equality of\n{}\nand\n{}", a, b));
}

unsigned consume_byte(std::string_view& input) {
    if (input.empty()) {
        return 0;
    }
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return byte;
}

std::string consume_line(std::string_view& input) {
    std::string line(input.substr(0, input.find('\n')));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    return line;
}

const Plan& get_plan(unsigned choice) {
    static std::deque<Plan> plans;
    if (plans.empty()) {
        for (const std::string_view settings : ledger_settings) {
            plans.emplace_back(
                parse_schema(fmt::format("{}{}", ledger_columns, settings), "s.toml"),
                CheckOptions{.by_month = true});
        }
        for (const std::string_view schema : other_schemas) {
            plans.emplace_back(parse_schema(schema, "s.toml"), CheckOptions{});
        }
    }
    return plans[choice % plans.size()];
}

std::string format_rows(const Plan& plan, std::string_view bytes,
                        const ExecutionOptions& execution) {
    const InputPtr file = make_memory_input("input", std::string(bytes));
    std::multimap<std::uint64_t, std::string> rows;
    const BatchWorker note_rows = [&](const Batch& batch) {
        for (const auto* list : {&batch.rows, &batch.non_data_rows}) {
            for (const Row& row : *list) {
                rows.emplace(row.number, described(row));
            }
        }
    };
    try {
        TableReader table = open_table(file, plan.schema(), execution, {});
        const LineCounts lines =
            read_table(table, plan.schema(), 1, [&] { return BatchWorker(note_rows); }).lines;
        std::string text =
            fmt::format("{} = {} {} {} {} {} {} {}\n", lines.total, lines.title, lines.header,
                        lines.rows, lines.continued, lines.blank, lines.skipped, lines.footer);
        for (const auto& [number, row] : rows) {
            text += row;
        }
        return text;
    } catch (const FatalInputError& refusal) {
        return std::string(get_name(refusal.code()));
    }
}

std::string format_report(const Plan& plan, std::string_view bytes,
                          const ExecutionOptions& execution) {
    const Result result =
        check_file(plan, make_memory_input("input", std::string(bytes)), execution);
    std::string json;
    for (const ReportFormat& format : get_report_formats()) { // the others only have to survive
        StringOutput out;
        const auto report = format.make(out, {});
        report->add(result);
        report->finish();
        if (format.name == "json") {
            json = out.get_text();
        }
    }
    return json;
}

} // namespace rowcall::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rowcall::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    return 0;
}

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "reconcile/reconcile.hpp"
#include "report/phrases.hpp"
#include "report/text_table.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

void print_unmatched_rows(const Reconciliation::FileSummary& file, std::string_view heading,
                          BufferedWriter& out) {
    if (file.unmatched_rows.size() == 0) {
        return;
    }
    out.print("{}: {} of {}\n", heading, format_count(file.unmatched_rows.size(), "row"),
              format_file_name(file.result.file));
    ByteBuffer line;
    file.unmatched_rows.for_each([&](const UnmatchedRow& row) {
        line.clear();
        line += "  row ";
        line += fmt::format_int(row.number).c_str();
        line += "  ";
        append_for_display(line, row.csv_line);
        line += row.problem.empty() ? "\n" : fmt::format("  [cannot be read: {}]\n", row.problem);
        out.write(line.view());
    });
    for (const auto& [column, total] : file.unmatched_totals) {
        out.print("  sum of {}: {}\n", escape_for_display(column), total.to_grouped_string());
    }
    out.write("\n");
}

void print_changed_rows(const ChangedRows& rows, BufferedWriter& out) {
    if (rows.size() == 0) {
        return;
    }
    out.print("changed: {}\n", format_count(rows.size(), "row"));
    ByteBuffer text;
    rows.for_each([&](const ChangedRow& change) {
        text.clear();
        (text += "  row ") += fmt::format_int(change.source_row).c_str();
        (text += ", imported as row ") += fmt::format_int(change.imported_row).c_str();
        append_for_display(text += ": ", change.key);
        for (const auto& [column, source, imported] : change.differences) {
            append_for_display(text += "\n    ", column);
            append_for_display(text += ": \"", source);
            append_for_display(text += "\" became \"", imported);
            text += '"';
        }
        out.write((text += '\n').view());
    });
    out.write("\n");
}

/// Returns the number of rows printed.
std::uint64_t print_skipped_rows(const Reconciliation::FileSummary& file, BufferedWriter& out) {
    std::uint64_t row_count = 0;
    file.for_each_skipped_row([&](const Finding& finding) {
        if (row_count++ == 0) {
            out.print("not compared: rows of {} that look like data but match skip or footer\n",
                      format_file_name(file.result.file));
        }
        out.print("  row {}  {}\n", finding.row, escape_for_display(finding.value.value_or("")));
    });
    out.write(row_count > 0 ? "\n" : "");
    return row_count;
}

/// Prints the groups in which the files differ. `blank_label` names the group of the value "".
void print_differences(const TallyPair& tally, const std::string& heading,
                       const std::string& blank_label, BufferedWriter& out) {
    TextTable table{1, {{heading, "source rows", "imported rows"}}};
    for (const auto& total : tally.get_zero_totals()) {
        table.rows.front().push_back(escape_for_display(total.column) + " not arrived");
    }
    std::uint64_t difference_count = 0;
    tally.for_each([&](const Group& source, const Group& imported) {
        const auto get_figure = &Totals::value_type::figure;
        if ((source.rows == imported.rows &&
             std::ranges::equal(source.totals, imported.totals, {}, get_figure, get_figure)) ||
            ++difference_count > max_listed_group_count) {
            return;
        }
        table.rows.push_back({source.value.empty() ? blank_label : format_group_label(source),
                              format_integer(source.rows), format_integer(imported.rows)});
        for (std::size_t i = 0; i < source.totals.size(); ++i) {
            table.rows.back().push_back(
                (source.totals[i].figure - imported.totals[i].figure).to_grouped_string());
        }
    });
    table.print(out);
    if (difference_count > max_listed_group_count) {
        out.print("  ... {}, listed in JSON\n",
                  format_count(difference_count - max_listed_group_count, "more value"));
    }
}

} // namespace

void print_as_text(const Reconciliation& reconciliation, BufferedWriter& out) {
    const auto& source = reconciliation.source;
    const auto& imported = reconciliation.imported;
    print_unmatched_rows(source, "missing", out);
    print_unmatched_rows(imported, "unexpected", out);
    print_changed_rows(reconciliation.changed, out);
    std::uint64_t skipped_count = print_skipped_rows(source, out);
    skipped_count += print_skipped_rows(imported, out);

    const std::string source_rows = format_integer(source.result.rows.in_file);
    const std::string imported_rows = format_integer(imported.result.rows.in_file);
    const std::size_t width = std::max(source_rows.size(), imported_rows.size());
    out.print("{}\n", reconciliation.is_equal() ? "EQUAL" : "DIFFERENT");
    out.print("  source rows     {:>{}}   {}\n", source_rows, width,
              format_file_name(source.result.file));
    out.print("  imported rows   {:>{}}   {}\n", imported_rows, width,
              format_file_name(imported.result.file));
    if (!reconciliation.is_equal()) {
        out.print("  {} missing, {} unexpected, {} changed\n",
                  format_integer(source.unmatched_rows.size()),
                  format_integer(imported.unmatched_rows.size()),
                  format_integer(reconciliation.changed.size()));
    }
    if (skipped_count > 0) {
        out.print("  {} skipped and not compared\n", format_count(skipped_count, "row"));
    }
    if (!reconciliation.uncompared_columns.empty()) {
        out.print(
            "  columns not compared: {}\n",
            fmt::join(reconciliation.uncompared_columns | std::views::transform(quote_text), ", "));
    }
    out.print("  {}{}\n", format_provenance(source.result.schema),
              imported.result.schema == source.result.schema
                  ? ""
                  : ", imported schema " + escape_for_display(imported.result.schema));
    if (reconciliation.is_equal()) {
        return;
    }
    if (reconciliation.months) {
        print_differences(*reconciliation.months, "month", "no readable date", out);
    }
    for (const TallyPair& tally : reconciliation.tallies) {
        print_differences(tally, escape_for_display(tally.get_column()), format_group_label({}),
                          out);
    }
}

} // namespace rowcall

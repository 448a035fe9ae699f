#include "reconcile/reconcile.hpp"
#include "report/json_writer.hpp"
#include "report/phrases.hpp"

namespace rowcall {
namespace {

void write_unmatched_rows(JsonWriter& json, std::string_view key, const UnmatchedRows& rows) {
    json.write_array(key, [&] {
        rows.for_each([&](const UnmatchedRow& row) {
            json.write_object([&] {
                json.write_member("row", row.number);
                json.write_member("values", unpack_cells(row.cells));
                json.write_member_or_null("problem", row.problem);
            });
        });
    });
}

void write_changed_row(JsonWriter& json, const ChangedRow& change) {
    json.write_object([&] {
        json.write_member("row", change.source_row);
        json.write_member("imported_row", change.imported_row);
        json.write_objects("cells", change.differences, [&](const ChangedRow::Difference& cell) {
            json.write_member("column", cell.column);
            json.write_member("source", cell.source);
            json.write_member("imported", cell.imported);
        });
    });
}

void write_skipped_rows(JsonWriter& json, const Reconciliation::FileSummary& file) {
    file.for_each_skipped_row([&](const Finding& finding) {
        json.write_object([&] {
            json.write_member("file", file.result.file);
            json.write_member("row", finding.row);
            json.write_member("value", finding.value);
        });
    });
}

void write_group_pairs(JsonWriter& json, std::string_view key, const TallyPair& tally) {
    json.write_object(key, [&] {
        tally.for_each([&](const Group& source, const Group& imported) {
            json.write_object(source.value, [&] {
                json.write_member("source", source);
                json.write_member("imported", imported);
            });
        });
    });
}

} // namespace

void print_as_json(const Reconciliation& reconciliation, BufferedWriter& out) {
    const auto& source = reconciliation.source;
    const auto& imported = reconciliation.imported;
    const TallyPair no_months("", {});
    JsonWriter json(out);
    json.write_object([&] {
        json.write_member("report_version", 1);
        json.write_member("verdict", reconciliation.is_equal() ? "equal" : "different");
        json.write_member("schema", source.result.schema);
        json.write_member("imported_schema", imported.result.schema);
        json.write_member("version", get_version());
        json.write_member("source_rows", source.result.rows.in_file);
        json.write_member("imported_rows", imported.result.rows.in_file);
        json.write_member("uncompared_columns", reconciliation.uncompared_columns);
        write_unmatched_rows(json, "missing", source.unmatched_rows);
        write_unmatched_rows(json, "unexpected", imported.unmatched_rows);
        json.write_array("changed", [&] {
            reconciliation.changed.for_each(
                [&](const ChangedRow& row) { write_changed_row(json, row); });
        });
        json.write_array("skipped", [&] {
            write_skipped_rows(json, source);
            write_skipped_rows(json, imported);
        });
        json.write_member("missing_totals", source.unmatched_totals);
        json.write_member("unexpected_totals", imported.unmatched_totals);
        write_group_pairs(json, "months",
                          reconciliation.months ? *reconciliation.months : no_months);
        json.write_object("tallies", [&] {
            for (const TallyPair& tally : reconciliation.tallies) {
                write_group_pairs(json, tally.get_column(), tally);
            }
        });
    });
    out.write("\n");
}

} // namespace rowcall

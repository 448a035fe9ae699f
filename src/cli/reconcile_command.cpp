
#include <optional>

#include "cli/commands.hpp"
#include "cli/csv_output.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress_bar.hpp"
#include "cli/schema_selection.hpp"
#include "rowcall/reconcile.hpp"

namespace rowcall {

ExitStatus run_reconcile(const Options& options, platform::AtomicWriter& out) {
    const SchemaPtr source = load_selected_schema(options);
    const SchemaPtr imported = options.imported_schema
                                   ? load_selected_schema({.schema = options.imported_schema})
                                   : source;
    validate_output_paths(options, get_referenced_paths(*source));
    validate_output_paths(options, get_referenced_paths(*imported));
    std::optional<CsvOutput> missing_rows;
    if (options.output) {
        missing_rows.emplace(*options.output, out);
    }
    ProgressBar bar;
    const FileComparison comparison{{open_file(options.files[0]), source},
                                    {open_file(options.files[1]), imported},
                                    options.reconcile,
                                    {options.thread_count, bar.make_callback()}};
    bar.clear();
    if (missing_rows) {
        comparison.write_missing_rows(*missing_rows);
        missing_rows->commit();
    }
    Output& report = select_report_output(options.output, out);
    if (options.format == "json") {
        comparison.write_json(report);
    } else {
        comparison.write_text(report);
    }
    return comparison.is_equal() ? exit_accepted : exit_rejected;
}

} // namespace rowcall

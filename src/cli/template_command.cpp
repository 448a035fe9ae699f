#include "cli/commands.hpp"
#include "cli/output_paths.hpp"
#include "cli/schema_selection.hpp"
#include "rowcall/workbook.hpp"

namespace rowcall {

ExitStatus run_template(const Options& options, platform::AtomicWriter& /*out*/) {
    const SchemaPtr schema = load_selected_schema(options);
    validate_output_paths(options, get_referenced_paths(*schema));
    const std::string path = options.output.value_or("");
    if (get_extension(path) != ".xlsx") {
        throw Error("a template is a workbook, so the name after --output must end in .xlsx");
    }
    auto workbook = platform::AtomicWriter::open_atomic(path);
    write_template(*schema, path, workbook);
    workbook.commit();
    return exit_accepted;
}

} // namespace rowcall

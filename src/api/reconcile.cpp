#include "rowcall/reconcile.hpp"

#include "reconcile/reconcile.hpp"

namespace rowcall {
namespace {

void write_buffered(void (*print)(const Reconciliation&, BufferedWriter&),
                    const Reconciliation& reconciliation, Output& output) {
    BufferedWriter writer(output);
    print(reconciliation, writer);
    writer.flush();
}

} // namespace

FileComparison::FileComparison(const ReconcileInput& source, const ReconcileInput& imported,
                               const ReconcileOptions& options, const RunOptions& run)
    : reconciliation_(std::make_shared<Reconciliation>(
          reconcile(source, imported, options, make_execution_options(run)))) {}

bool FileComparison::is_equal() const {
    return reconciliation_->is_equal();
}

void FileComparison::write_text(Output& output) const {
    write_buffered(print_as_text, *reconciliation_, output);
}

void FileComparison::write_json(Output& output) const {
    write_buffered(print_as_json, *reconciliation_, output);
}

void FileComparison::write_missing_rows(Output& output) const {
    write_buffered(rowcall::write_missing_rows, *reconciliation_, output);
}

} // namespace rowcall

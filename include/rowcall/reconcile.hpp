#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rowcall/input_source.hpp"
#include "rowcall/output.hpp"
#include "rowcall/run_options.hpp"
#include "rowcall/schema.hpp"

namespace rowcall {

struct ReconcileInput {
    InputPtr input;
    SchemaPtr schema;
};

struct ReconcileOptions {
    /// Rows that differ, but are equal in these columns, are paired as changed.
    std::vector<std::string> key_columns;
    /// Columns that are not compared, and that either file may lack.
    std::vector<std::string> ignored_columns;
};

struct Reconciliation;

/// Compares two files as multisets of rows, by the typed values of the columns that both schemas
/// declare.
class FileComparison {
public:
    FileComparison(const ReconcileInput& source, const ReconcileInput& imported,
                   const ReconcileOptions& options = {}, const RunOptions& run = {});

    bool is_equal() const;
    void write_text(Output& output) const;
    void write_json(Output& output) const;
    /// Writes the source rows that `imported` lacks, as CSV under the source's header.
    void write_missing_rows(Output& output) const;

private:
    std::shared_ptr<const Reconciliation> reconciliation_;
};

} // namespace rowcall

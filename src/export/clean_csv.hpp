#pragma once

#include "rowcall/output.hpp"
#include "rules/batch_consumer.hpp"

namespace rowcall {

/// The number that the cell at `index` contains, before its `sign` column applies.
Decimal get_number_without_marker(RowView row, ColumnIndex index);

/// Writes the rows in their canonical form. Commit the output only if the file is accepted.
class CleanCsv : public BatchConsumer {
public:
    CleanCsv(const Schema& schema, Output& out);

    void process_batch(BatchContext& context) const override;
    void merge_batch(BatchContext& context) override;

private:
    Output& out_;
};

} // namespace rowcall

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "export/entry_keys.hpp"
#include "export/retained_row.hpp"
#include "rowcall/output.hpp"
#include "rules/batch_consumer.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

/// Retains a file's rows as they were written, and then writes them as a workbook with every
/// finding marked. Once fixed, that workbook passes the same schema.
class MarkedCopy : public BatchConsumer {
public:
    MarkedCopy(const Schema& schema, unsigned thread_count)
        : sheet_name_(schema.file.sheet), thread_count_(thread_count), entry_keys_(schema) {}

    void start(const TableReader& table) override;
    void merge_batch(BatchContext& context) override;
    /// `name` identifies the output in messages. Throws an Error past one of Excel's limits.
    void write(const Result& result, const std::string& name, Output& output) const;

private:
    struct ColumnExtent {
        double width = 0;
        std::size_t max_text_size = 0;
    };

    void retain_row(const Row& row, RecordLog& log);
    std::size_t find_format_id(const Cell& cell);

    std::optional<std::string> sheet_name_;
    unsigned thread_count_;
    EntryKeys entry_keys_;
    SpillStorage spill_;
    // A row can arrive after the lines below it that are not data, so each kind has its own log.
    RecordLog rows_{spill_};
    RecordLog non_data_rows_{spill_};
    RetainedRow row_; ///< reused
    std::vector<std::string> number_formats_{"@"};
    std::map<std::string, std::size_t, std::less<>> format_ids_;
    std::vector<ColumnExtent> columns_;
    std::optional<std::size_t> old_problem_field_; ///< if the file is itself a marked copy
    std::uint64_t last_row_number_ = 0;
};

} // namespace rowcall

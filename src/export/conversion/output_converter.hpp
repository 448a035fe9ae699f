#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/plan.hpp"
#include "rowcall/output.hpp"
#include "text/transcoder.hpp"

namespace rowcall {

/// Converts rows to the form of the schema's `[output]` destination, and checks them against it.
/// The findings name the source rows. Commit the output only if the file is accepted.
class OutputConverter : public BatchConsumer {
public:
    /// `plan` must have an output plan. Without `output`, the rows are only checked. The
    /// rows of `file_count` files, each with its own `start` and `finish`, make one output.
    OutputConverter(const Plan& plan, Output* output, std::size_t file_count = 1);
    ~OutputConverter() override;

    void start(const TableReader& table) override;
    void process_batch(BatchContext& context) const override;
    void merge_batch(BatchContext& context) override;
    void finish(FindingStore& store, Result& result) override;

private:
    struct Workspace;

    /// Returns an idle workspace, which becomes idle again when the last pointer to it is gone.
    std::shared_ptr<Workspace> acquire_workspace() const;
    void write(std::string_view utf8_text);
    void finish_rules(FindingStore& store, Result& result);
    void add_size_findings(FindingStore& store) const;

    const Plan& source_plan_;
    const Plan& destination_plan_;
    const OutputMapping& mapping_;
    Output* output_;
    std::size_t file_count_;
    TableReader table_; ///< describes the converted rows to the destination's rules
    std::vector<std::unique_ptr<BatchConsumer>> rules_;

    mutable std::mutex idle_workspaces_mutex_;
    mutable std::vector<std::unique_ptr<Workspace>> idle_workspaces_;

    std::optional<Encoder> encoder_;
    std::string encoded_text_;
    std::uint64_t byte_count_ = 0;
    std::uint64_t row_count_ = 0;
    std::size_t finished_file_count_ = 0;
    std::vector<ColumnIndex> total_columns_;
    Conversion conversion_; ///< its totals are those of `total_columns_`
};

} // namespace rowcall

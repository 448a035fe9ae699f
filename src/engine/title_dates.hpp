#pragma once

#include <optional>

#include "engine/plan.hpp"
#include "input/open_table.hpp"
#include "rules/batch_consumer.hpp"

namespace rowcall {

/// Whether a column's `year_from` takes its date from a title line.
bool needs_title_dates(const Schema& schema);

/// Specialises a plan for one file by reading the dates of `year_from` from its title lines. As a
/// consumer of that file's check, it reports the dates that it could not read.
class TitleDates : public BatchConsumer {
public:
    TitleDates(const Plan& plan, const InputPtr& input, const ExecutionOptions& execution);

    /// A plan that no longer needs title dates.
    const Plan& get_plan() const { return plan_; }
    /// Replaces the input, which may be a stream.
    const InputPtr& get_input() const { return input_; }

    void finish(FindingStore& store, Result& result) override;

private:
    Schema resolve_schema(Schema schema, const ExecutionOptions& execution);

    InputPtr input_;
    PendingFindings findings_;
    Plan plan_;
};

} // namespace rowcall

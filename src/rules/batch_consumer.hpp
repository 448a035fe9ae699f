#pragma once

#include <any>

#include "convert/typed_batch.hpp"
#include "finding/finding_store.hpp"
#include "rowcall/result.hpp"
#include "table/table.hpp"

namespace rowcall {

/// The state of one consumer for one batch.
struct BatchContext {
    const TypedBatch& rows;
    PendingFindings& findings;
    /// What `process_batch` passes to `merge_batch`.
    std::any state;

    template <class State>
    State& get_state() {
        return std::any_cast<State&>(state);
    }
};

/// Receives the typed rows of one file: a rule, a built-in check or a writer. The engine does all
/// scheduling, so a consumer needs no synchronisation.
class BatchConsumer {
public:
    virtual ~BatchConsumer() = default;

    /// Called before the first batch. `table` outlives all later calls.
    virtual void start(const TableReader& /*table*/) {}
    /// The parallel step: called once for each batch, in any order. It runs concurrently with
    /// `merge_batch` of earlier batches, so it must not read the members that those change.
    virtual void process_batch(BatchContext& /*context*/) const {}
    /// The ordered step: called after `process_batch`, for one batch at a time, in file order.
    virtual void merge_batch(BatchContext& /*context*/) {}
    /// Called after the last batch. `result` has its row and line counts by then.
    virtual void finish(FindingStore& /*store*/, Result& /*result*/) {}
};

} // namespace rowcall

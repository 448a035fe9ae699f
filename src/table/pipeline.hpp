#pragma once

#include <functional>

#include "table/sequencer.hpp"
#include "table/table.hpp"

namespace rowcall {

/// Works on one thread's batches. Their sequence numbers give their order in the file.
using BatchWorker = std::function<void(Batch&)>;

/// Reads the whole table on `threads` threads, each with a worker of its own.
///
/// Each thread reads a block, swaps its unfinished end for that of the block before, and splits
/// the result on the guess that it starts and ends with a row. Then, in file order, the guess is
/// either confirmed, or the text is read again together with what came before it.
ReadStats read_table(TableReader& table, const Schema& schema, unsigned threads,
                     const std::function<BatchWorker()>& make_worker);

} // namespace rowcall

#include "table/pipeline.hpp"

#include <algorithm>
#include <utility>

namespace rowcall {
namespace {

class Pipeline {
public:
    Pipeline(TableReader& table, const Schema& schema)
        : table_(table),
          options_(schema.file),
          sequencer_(schema, table, stop_source_),
          first_block_(table.blocks->get_issued_count()) {}

    ReadStats run(unsigned threads, const std::function<BatchWorker()>& make_worker) {
        WorkerState first(make_worker(), options_);
        std::string_view head = table_.head.view();
        for (const auto& [size, shape] : {std::pair{table_.preamble.title_size, table_.shape},
                                          {table_.preamble.header_size, RowShape()}}) {
            pending_.append(head.substr(0, size));
            head.remove_prefix(size);
            read_pending(first, true, shape);
        }
        carried_ = head;
        table_.head = {};

        std::atomic<bool> first_is_taken = false;
        run_parallel(table_.blocks->ended() ? 1 : threads, stop_source_, [&] {
            std::optional<WorkerState> own;
            WorkerState& state =
                first_is_taken.exchange(true) ? own.emplace(make_worker(), options_) : first;
            while (read_block(state)) {
            }
        });
        first.batch.clear();
        sequencer_.finish(first.batch);
        first.worker(first.batch);
        return sequencer_.get_stats();
    }

private:
    /// All that one thread has to itself.
    struct WorkerState {
        WorkerState(BatchWorker work, const FileOptions& options)
            : worker(std::move(work)), patterns(options) {}

        BatchWorker worker;
        LinePatternMatcher patterns;
        TextBuffer text;
        Batch batch;
    };

    /// Returns whether there may be more to read.
    bool read_block(WorkerState& state) {
        state.text.clear();
        const BlockReader::Block block = table_.blocks->next(state.text, stop_source_);
        const SequenceNumber sequence_number{block.number - first_block_, &stop_source_};
        bool is_past_end = false;
        Chunk chunk;
        exchange_section_.run_in_order(sequence_number, [&] {
            is_past_end = std::exchange(source_ended_, source_ended_ || block.is_last);
            chunk = exchange_partial_row(state.text, block.is_last);
        });
        if (is_past_end) {
            return false;
        }

        bool is_guess_confirmed = parse_speculatively(state, chunk);
        confirm_section_.run_in_order(sequence_number, [&] {
            is_guess_confirmed = is_guess_confirmed && pending_.empty() && !table_ended_;
            if (is_guess_confirmed) {
                sequence_batch(state.batch);
            } else if (!table_ended_) {
                pending_.append(chunk.text);
                if (block.is_last || pending_.size() >= retry_size_) {
                    read_pending(state, block.is_last, table_.shape);
                }
            }
            if (block.is_last) {
                table_.parser->require_end(table_ended_);
            }
        });
        if (is_guess_confirmed) {
            state.worker(state.batch);
        }
        return !block.is_last;
    }

    Chunk exchange_partial_row(TextBuffer& text, bool is_last) {
        text.prepend(carried_);
        const std::size_t end = is_last ? text.size() : table_.parser->guess_chunk_end(text.view());
        carried_ = text.view().substr(end);
        return {text.view().substr(0, end), is_last, carried_.size()};
    }

    bool parse_speculatively(WorkerState& state, const Chunk& chunk) const {
        try {
            split(state, chunk, table_.shape);
        } catch (const FatalInputError&) {
            return false; // only a reading from a known start may refuse the file
        }
        return state.batch.progress.bytes == chunk.text.size();
    }

    void read_pending(WorkerState& state, bool at_end, const RowShape& shape) {
        while (!pending_.empty() && !table_ended_) {
            split(state, {pending_.view(), at_end}, shape);
            if (state.batch.progress.bytes == 0) {
                break;
            }
            sequence_batch(state.batch);
            state.worker(state.batch);
            pending_.drop_front(state.batch.progress.bytes);
        }
        // Trying a long row again with every block would take quadratic time.
        retry_size_ = std::min(2 * pending_.size(), max_row_size + 1);
    }

    void split(WorkerState& state, const Chunk& chunk, const RowShape& shape) const {
        state.batch.clear();
        table_.parser->split(chunk, shape, state.batch);
        state.patterns.match_rows(state.batch.rows);
    }

    void sequence_batch(Batch& batch) {
        table_ended_ = batch.progress.table_ended;
        table_.parser->link_batch(batch);
        sequencer_.sequence_batch(batch);
    }

    TableReader& table_;
    const FileOptions& options_;
    std::stop_source stop_source_;
    Sequencer sequencer_;
    std::uint64_t first_block_;

    OrderedSection exchange_section_;
    std::string carried_;
    bool source_ended_ = false;

    OrderedSection confirm_section_;
    TextBuffer pending_; ///< starts with a row, and waits for that row's end
    std::size_t retry_size_ = 0;
    bool table_ended_ = false;
};

} // namespace

ReadStats read_table(TableReader& table, const Schema& schema, unsigned threads,
                     const std::function<BatchWorker()>& make_worker) {
    return Pipeline(table, schema).run(threads, make_worker);
}

} // namespace rowcall

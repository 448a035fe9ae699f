#include "table/block_reader.hpp"

namespace rowcall {

BlockReader::Block BlockReader::next(TextBuffer& text, const std::stop_source& stop_source) {
    const std::size_t size_before = text.size();
    Block block{next_++, true};
    const auto read = [&] {
        if (block.number < last_) {
            block.is_last = !source_->read(block.number * block_size_, block_size_, text);
        }
        for (std::uint64_t last = last_; block.is_last && block.number < last;) {
            last_.compare_exchange_weak(last, block.number);
        }
    };
    if (source_->is_random_access()) {
        read();
    } else {
        ordered_section_.run_in_order({block.number, &stop_source}, read);
    }
    if (callback_) {
        callback_(block.number, text.view().substr(size_before));
    }
    return block;
}

void BlockReader::extend(TextBuffer& text) {
    const std::stop_source never(std::nostopstate);
    for (const std::size_t expected = 2 * text.size() + 1; text.size() < expected && !ended();) {
        next(text, never);
    }
}

} // namespace rowcall

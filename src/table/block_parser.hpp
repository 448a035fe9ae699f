#pragma once

#include <string_view>

#include "table/batch.hpp"
#include "table/row_shape.hpp"

namespace rowcall {

/// Text to be split. It starts with a row, and is in a TextBuffer.
struct Chunk {
    std::string_view text;
    bool at_end = false;       ///< nothing follows it
    std::size_t lookahead = 0; ///< the bytes after it that may be read to settle its last row
};

/// A file format: it splits text into rows. Threads share one, so only `link_batch` has state.
class BlockParser {
public:
    /// A batch takes rows from about this much text at most.
    static constexpr std::size_t window = 512 << 10;

    virtual ~BlockParser() = default;

    /// An offset near the end of `text` where a row probably ends. A wrong guess only costs time.
    virtual std::size_t guess_chunk_end(std::string_view text) const = 0;

    /// Adds the whole rows at the start of the text to an empty batch. If nothing follows the text,
    /// it takes at least one.
    virtual void split(const Chunk& chunk, const RowShape& shape, Batch& batch) const = 0;

    /// Resolves references to earlier batches. Called once for each batch, in file order.
    virtual void link_batch(Batch& /*batch*/) {}

    /// Called when the text is used up. Throws a FatalInputError if the format needs an end that
    /// never came.
    virtual void require_end(bool /*table_ended*/) const {}
};

} // namespace rowcall

#pragma once

#include "input/csv/scalar_csv_parser.hpp"
#include "simd/target.hpp"
#include "table/block_parser.hpp"

namespace rowcall {

class CsvBlockParser : public BlockParser {
public:
    /// With no `simd`, the scalar parser reads every row.
    CsvBlockParser(Dialect dialect, const SimdTarget* simd) : dialect_(dialect), simd_(simd) {}

    std::size_t guess_chunk_end(std::string_view text) const override;
    void split(const Chunk& chunk, const RowShape& shape, Batch& batch) const override;

private:
    std::optional<std::size_t> open_quote(std::string_view text) const;

    Dialect dialect_;
    const SimdTarget* simd_;
};

/// The size of the text up to its last line end. A final CR is left out: its LF may follow.
std::size_t get_complete_lines_size(std::string_view text);

} // namespace rowcall

#pragma once

#include <memory>
#include <set>
#include <vector>

#include "input/xlsx/workbook.hpp"
#include "simd/target.hpp"
#include "table/block_parser.hpp"

namespace rowcall {

/// Where a sheet's rows can declare that they are totals.
struct TotalsScope {
    std::vector<bool> is_declared;      ///< by field; a sum beside the table does not count
    std::vector<CellRange> totals_rows; ///< of Excel tables that include a declared field
};

/// Parses the content of a sheet's `sheetData` element into rows.
class SheetBlockParser : public BlockParser {
public:
    SheetBlockParser(std::shared_ptr<const Workbook> workbook, const SimdTarget* simd,
                     TotalsScope totals_scope)
        : workbook_(std::move(workbook)), simd_(simd), totals_scope_(std::move(totals_scope)) {}

    std::size_t guess_chunk_end(std::string_view text) const override;
    void split(const Chunk& chunk, const RowShape& shape, Batch& batch) const override;
    void link_batch(Batch& batch) override;
    void require_end(bool table_ended) const override;

private:
    std::shared_ptr<const Workbook> workbook_;
    const SimdTarget* simd_;
    TotalsScope totals_scope_;
    std::set<unsigned> total_formula_ids_; ///< of the shared formulas so far
};

} // namespace rowcall

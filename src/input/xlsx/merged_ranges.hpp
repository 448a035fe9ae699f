#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "input/xlsx/workbook.hpp"

namespace rowcall {

/// The ranges of one sheet that are merged across rows. Thread-safe.
///
/// A sheet lists them after its rows. They are collected while the table is read, so that the sheet
/// is unpacked twice only if they are needed before its end.
class MergedRanges {
public:
    MergedRanges(std::shared_ptr<const Workbook> workbook, const Sheet& sheet)
        : workbook_(std::move(workbook)), sheet_(sheet) {}

    /// Passes on the sheet's text from `source`. This object must outlive all reads of the result.
    std::unique_ptr<TextSource> observe(std::unique_ptr<TextSource> source);
    /// The ranges that include `field`, sorted by row.
    std::span<const CellRange> find_in_field(std::size_t field);

private:
    std::shared_ptr<const Workbook> workbook_;
    const Sheet& sheet_;
    std::mutex mutex_;
    std::optional<std::vector<CellRange>> ranges_;
    std::map<std::size_t, std::vector<CellRange>> ranges_by_field_;
};

} // namespace rowcall

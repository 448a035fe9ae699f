#include "input/xlsx/merged_ranges.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "input/xlsx/cell_reference.hpp"
#include "input/xlsx/xml.hpp"

namespace rowcall {
namespace {

/// Finds the `mergeCell` tags in the text that passes through it.
class MergeCellScanner : public TextSource {
public:
    using EndCallback = std::function<void(std::vector<CellRange>)>;

    MergeCellScanner(std::unique_ptr<TextSource> source, EndCallback on_end)
        : source_(std::move(source)), on_end_(std::move(on_end)) {}

    bool read(std::uint64_t offset, std::size_t size, TextBuffer& into) override {
        const std::size_t old_size = into.size();
        const bool has_more = source_->read(offset, size, into);
        const std::string_view text = into.view().substr(old_size);
        // A tag has no inner "<", so the text from the last one on holds any incomplete tag.
        const std::size_t first = std::min(text.find('<'), text.size());
        incomplete_tag_ += text.substr(0, std::min(first, max_tag_size - incomplete_tag_.size()));
        if (first < text.size()) {
            const std::size_t last = text.rfind('<');
            scan_tags(incomplete_tag_);
            scan_tags(text.substr(first, last - first));
            incomplete_tag_ = text.substr(last, max_tag_size);
        }
        if (!has_more) {
            on_end_(std::move(ranges_));
        }
        return has_more;
    }

private:
    static constexpr std::size_t max_tag_size = 4096;

    void scan_tags(std::string_view text) {
        while (const auto offset = xml::find_start_tag(text, "mergeCell")) {
            text.remove_prefix(*offset + 1);
            const std::string_view tag = text.substr(0, text.find('>'));
            const std::size_t quote = tag.find_first_of("\"'", tag.rfind("ref"));
            std::string_view reference = tag.substr(quote + 1);
            const auto range = consume_cell_range(reference);
            if (range && range->first_row < range->last_row) {
                ranges_.push_back(*range);
            }
            text.remove_prefix(tag.size());
        }
    }

    std::unique_ptr<TextSource> source_;
    EndCallback on_end_;
    std::string incomplete_tag_;
    std::vector<CellRange> ranges_;
};

} // namespace

std::unique_ptr<TextSource> MergedRanges::observe(std::unique_ptr<TextSource> source) {
    return std::make_unique<MergeCellScanner>(std::move(source),
                                              [this](std::vector<CellRange> ranges) {
                                                  const std::lock_guard lock(mutex_);
                                                  ranges_ = std::move(ranges);
                                              });
}

std::span<const CellRange> MergedRanges::find_in_field(std::size_t field) {
    const std::lock_guard lock(mutex_);
    if (!ranges_) {
        constexpr std::size_t block_size = 128 << 10;
        MergeCellScanner scanner(
            workbook_->package().open_part(sheet_.part),
            [&](std::vector<CellRange> ranges) { ranges_ = std::move(ranges); });
        TextBuffer text;
        for (std::uint64_t offset = 0; scanner.read(offset, block_size, text);
             offset += block_size) {
            text.clear();
        }
    }
    const auto [found, is_new] = ranges_by_field_.try_emplace(field);
    if (is_new) {
        found->second = *ranges_ | std::views::filter([&](const CellRange& range) {
            return range.contains_field(field);
        }) | std::ranges::to<std::vector>();
        std::ranges::sort(found->second, {}, &CellRange::first_row);
    }
    return found->second;
}

} // namespace rowcall

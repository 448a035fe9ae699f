#include <algorithm>
#include <mutex>
#include <vector>

#include "line_count/independent_counter.hpp"

namespace rowcall {
namespace {

enum class TagKind : std::uint8_t { none, row, value };

/// The row and value tags in a piece of text.
struct TagSummary {
    std::uint64_t row_count = 0;
    std::uint64_t filled_row_count = 0;
    bool starts_with_row_end = false; ///< the earlier pieces decide whether that row is filled
    TagKind last_tag = TagKind::none;
};

constexpr std::size_t max_prefix_size = 9;
/// The most bytes from a tag's `<` to the end of its name.
constexpr std::size_t max_tag_size = max_prefix_size + std::string_view("</:row").size();

struct Tag {
    TagKind kind = TagKind::none;
    bool is_closing = false;
    std::size_t name_end = 0;
};

/// Reads the tag whose `<` is at `offset`. Its kind is `none` if its name is not complete in
/// `text`.
Tag parse_tag(std::string_view text, std::size_t offset) {
    const std::string_view start = text.substr(offset, max_tag_size + 1);
    const bool is_closing = start.starts_with("</");
    const std::size_t name_start = is_closing ? 2 : 1;
    const auto terminator = std::ranges::find_if(start.substr(name_start), [](char byte) {
        return byte == '>' || byte == '/' || static_cast<unsigned char>(byte) <= ' ';
    });
    const auto name_end = static_cast<std::size_t>(terminator - start.begin());
    std::string_view name = start.substr(name_start, name_end - name_start);
    if (name_end == start.size() || name.starts_with("xdr:")) { // xdr:row anchors a drawing
        return {};
    }
    name.remove_prefix(name.find(':') + 1);
    const bool is_value = name == "v" || name == "is" || name == "f";
    const TagKind other = is_value ? TagKind::value : TagKind::none;
    return {name == "row" ? TagKind::row : other, is_closing, offset + name_end};
}

/// The last row or value tag that starts before `end`, and whose name ends at `first` or later.
TagKind find_last_tag(std::string_view text, std::size_t first, std::size_t end) {
    while (end > 0 && (end = text.rfind('<', end - 1)) != std::string_view::npos) {
        if (const Tag tag = parse_tag(text, end); tag.kind != TagKind::none) {
            return tag.name_end >= first ? tag.kind : TagKind::none;
        }
    }
    return TagKind::none;
}

/// Covers the tags whose name ends at `first` or later.
TagSummary summarize_tags(std::string_view text, std::size_t first) {
    TagSummary summary{.last_tag = find_last_tag(text, first, text.size())};
    // A sheet has few of the letter w, so this search skips from row to row.
    for (std::size_t w = text.find('w', std::max<std::size_t>(first, 4) - 1);
         w != std::string_view::npos; w = text.find('w', w + 1)) {
        const std::size_t earliest = w - std::min(w, max_tag_size);
        const std::size_t opening = text.substr(w - 2, 2) == "ro"
                                        ? text.substr(earliest, w - earliest).rfind('<')
                                        : std::string_view::npos;
        const Tag tag =
            opening == std::string_view::npos ? Tag{} : parse_tag(text, earliest + opening);
        if (tag.kind != TagKind::row || tag.name_end != w + 1) {
            continue;
        }
        if (!tag.is_closing) {
            ++summary.row_count;
            continue;
        }
        const TagKind before = find_last_tag(text, first, earliest + opening);
        summary.filled_row_count += before == TagKind::value ? 1 : 0;
        summary.starts_with_row_end = summary.starts_with_row_end || before == TagKind::none;
    }
    return summary;
}

class SheetRowCounter : public IndependentCounter {
public:
    void add(std::uint64_t block, std::string_view text) override;
    LineTally get_tally(std::optional<char> delimiter) const override;

private:
    struct Block {
        std::string head;
        std::string tail;
        TagSummary summary; ///< of the tags that end after `head`
    };

    std::mutex mutex_;
    std::vector<Block> blocks_;
};

void SheetRowCounter::add(std::uint64_t block, std::string_view text) {
    const std::size_t edge_size = std::min(max_tag_size, text.size());
    Block summarized{std::string(text.substr(0, edge_size)),
                     std::string(text.substr(text.size() - edge_size)),
                     summarize_tags(text, edge_size)};
    const std::lock_guard lock(mutex_);
    blocks_.resize(std::max(blocks_.size(), static_cast<std::size_t>(block) + 1));
    blocks_[static_cast<std::size_t>(block)] = std::move(summarized);
}

// A tag that ends in a block's head may start in an earlier block, so the heads are read here.
LineTally SheetRowCounter::get_tally(std::optional<char> /*delimiter*/) const {
    TagSummary total;
    std::string context;
    for (const Block& block : blocks_) {
        for (const TagSummary& next :
             {summarize_tags(context + block.head, context.size()), block.summary}) {
            const bool ends_filled_row =
                next.starts_with_row_end && total.last_tag == TagKind::value;
            total.row_count += next.row_count;
            total.filled_row_count += next.filled_row_count + (ends_filled_row ? 1 : 0);
            total.last_tag = next.last_tag == TagKind::none ? total.last_tag : next.last_tag;
        }
        context += block.tail;
        context.erase(0, context.size() - std::min(max_tag_size, context.size()));
    }
    return {total.row_count, total.row_count - total.filled_row_count};
}

} // namespace

std::unique_ptr<IndependentCounter> make_sheet_row_counter() {
    return std::make_unique<SheetRowCounter>();
}

} // namespace rowcall

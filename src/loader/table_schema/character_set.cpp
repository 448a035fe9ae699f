#include "loader/table_schema/character_set.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8proc.h>

namespace rowcall {
namespace {

constexpr std::int32_t max_code_point = 0x10FFFF;

struct UnicodeBlock {
    std::string_view name;
    CharacterSet::Range range;
};

constexpr UnicodeBlock unicode_blocks[] = {{"IsBasicLatin", {0, 0x7F}},
                                           {"IsLatin-1Supplement", {0x80, 0xFF}},
                                           {"IsLatinExtended-A", {0x100, 0x17F}},
                                           {"IsLatinExtended-B", {0x180, 0x24F}},
                                           {"IsGreek", {0x370, 0x3FF}},
                                           {"IsCyrillic", {0x400, 0x4FF}},
                                           {"IsHebrew", {0x590, 0x5FF}},
                                           {"IsArabic", {0x600, 0x6FF}},
                                           {"IsCurrencySymbols", {0x20A0, 0x20CF}}};

/// The first code point of each run of code points with one general category.
const std::vector<std::int32_t>& get_category_runs() {
    static const std::vector<std::int32_t> runs = [] {
        std::vector<std::int32_t> starts = {0};
        utf8proc_category_t category = utf8proc_category(0);
        for (std::int32_t code = 1; code <= max_code_point; ++code) {
            if (const auto next = utf8proc_category(code); next != std::exchange(category, next)) {
                starts.push_back(code);
            }
        }
        return starts;
    }();
    return runs;
}

} // namespace

CharacterSet::CharacterSet(std::initializer_list<Range> ranges) {
    CharacterSet unsorted;
    unsorted.ranges_ = ranges;
    add(unsorted);
}

std::optional<CharacterSet> CharacterSet::find_property(std::string_view name) {
    if (const auto* block = std::ranges::find(unicode_blocks, name, &UnicodeBlock::name);
        block != std::end(unicode_blocks)) {
        return CharacterSet{block->range};
    }
    const std::vector<std::int32_t>& runs = get_category_runs();
    CharacterSet unsorted;
    for (std::size_t index = 0; index < runs.size() && !name.empty(); ++index) {
        if (std::string_view(utf8proc_category_string(runs[index])).starts_with(name)) {
            unsorted.ranges_.emplace_back(
                runs[index], index + 1 < runs.size() ? runs[index + 1] - 1 : max_code_point);
        }
    }
    CharacterSet set;
    set.add(unsorted);
    return set.ranges_.empty() ? std::nullopt : std::optional(set);
}

void CharacterSet::add(const CharacterSet& other) {
    std::vector<Range> all_ranges = std::exchange(ranges_, {});
    all_ranges.insert(all_ranges.end(), other.ranges_.begin(), other.ranges_.end());
    std::ranges::sort(all_ranges);
    for (const Range& range : all_ranges) {
        if (!ranges_.empty() && range.first <= ranges_.back().second + 1) {
            ranges_.back().second = std::max(ranges_.back().second, range.second);
        } else {
            ranges_.push_back(range);
        }
    }
}

void CharacterSet::remove(const CharacterSet& other) {
    CharacterSet excluded = make_complement();
    excluded.add(other);
    *this = excluded.make_complement();
}

CharacterSet CharacterSet::make_complement() const {
    CharacterSet complement;
    std::int32_t next = 0;
    for (const auto& [first, last] : ranges_) {
        if (next < first) {
            complement.ranges_.emplace_back(next, first - 1);
        }
        next = last + 1;
    }
    if (next <= max_code_point) {
        complement.ranges_.emplace_back(next, max_code_point);
    }
    return complement;
}

std::string CharacterSet::format_class() const {
    if (ranges_.empty()) {
        return R"([^\x00-\x{10FFFF}])";
    }
    std::string text = "[";
    for (const auto& [first, last] : ranges_) {
        text += fmt::format(R"(\x{{{:X}}})", first);
        text += first < last ? fmt::format(R"(-\x{{{:X}}})", last) : "";
    }
    return text + "]";
}

} // namespace rowcall

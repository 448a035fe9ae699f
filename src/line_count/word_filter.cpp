// Highway compiles the vector code once for each SIMD target, by including this file again.
#include "line_count/word_filter.hpp"

#include <array>
#include <vector>

#include "util/instruction_sets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "line_count/word_filter.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rowcall::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t filter_words(std::string_view text, char* words, std::uint32_t* offsets) {
    const hn::CappedTag<std::uint32_t, filter_word_margin> tag;
    constexpr std::uint32_t vector_size = hn::MaxLanes(tag) * filter_word_size;
    const hn::Repartition<std::uint8_t, decltype(tag)> byte_tag;
    const auto line_feeds = hn::Set(byte_tag, '\n');
    auto word_offsets = hn::ShiftLeft<2>(hn::Iota(tag, 0));
    std::size_t count = 0;
    const auto filter_vector = [&](const char* bytes) HWY_ATTR {
        const auto* const address = reinterpret_cast<const std::uint8_t*>(bytes);
        const auto written = hn::LoadU(byte_tag, address);
        const auto is_lone_return = hn::AndNot(hn::Eq(hn::LoadU(byte_tag, address + 1), line_feeds),
                                               hn::Eq(written, hn::Set(byte_tag, '\r')));
        const auto candidates =
            hn::BitCast(tag, hn::IfThenElse(is_lone_return, line_feeds, written));
        const auto line_ends =
            hn::IfThenElseZero(hn::Or(is_lone_return, hn::Eq(written, line_feeds)), line_feeds);
        const auto has_line_feed = hn::Ne(hn::BitCast(tag, line_ends), hn::Zero(tag));
        // Most narrow vectors have no line end, and on WebAssembly `Compress` is scalar code.
        if (vector_size > 16 || !hn::AllFalse(tag, has_line_feed)) {
            hn::StoreU(hn::Compress(candidates, has_line_feed), tag,
                       reinterpret_cast<std::uint32_t*>(words) + count);
            hn::StoreU(hn::Compress(word_offsets, has_line_feed), tag, offsets + count);
            count += hn::CountTrue(tag, has_line_feed);
        }
        word_offsets = hn::Add(word_offsets, hn::Set(tag, vector_size));
    };
    for (; text.size() > vector_size; text.remove_prefix(vector_size)) {
        filter_vector(text.data());
    }
    std::array<char, vector_size + 1> tail{};
    text.copy(tail.data(), tail.size());
    filter_vector(tail.data());
    return count;
}

} // namespace
} // namespace rowcall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rowcall {

std::span<const WordFilter> get_word_filters() {
    static const std::vector<WordFilter> filters = [] {
        const InstructionSets sets = detect_instruction_sets();
        const WordFilter avx512_filter = HWY_CHOOSE_AVX3(filter_words);
        const WordFilter avx2_filter = HWY_CHOOSE_AVX2(filter_words);
        std::vector<WordFilter> runnable = {sets.has_avx512 ? avx512_filter : nullptr,
                                            sets.has_avx2 ? avx2_filter : nullptr,
                                            HWY_STATIC_DISPATCH(filter_words)};
        std::erase(runnable, nullptr);
        return runnable;
    }();
    return filters;
}

} // namespace rowcall
#endif

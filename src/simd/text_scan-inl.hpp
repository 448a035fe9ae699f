// Compiled once for each SIMD target; see targets.cpp.

HWY_BEFORE_NAMESPACE();
namespace rowcall::HWY_NAMESPACE {
namespace {

/// Whether `Predicate` holds at any offset below `Size`. The compiler vectorises the loop.
template <bool (*Predicate)(const char*), std::size_t Size = block_size>
HWY_INLINE bool test_block(const char* block) {
    std::uint8_t matches = 0;
    for (std::size_t index = 0; index < Size; ++index) {
        matches |= static_cast<std::uint8_t>(Predicate(block + index));
    }
    return matches != 0;
}

/// The same answer as `find_garbled_text`, which runs only at the offsets that pass its prefilter.
bool has_garbled_text(std::string_view text) {
    std::size_t offset = 0;
    for (; offset + block_size + garbled_prefix_size <= text.size(); offset += block_size) {
        constexpr std::size_t span_size = 32 * block_size;
        const char* const block = text.data() + offset;
        if (offset % span_size == 0 && offset + span_size + garbled_prefix_size <= text.size() &&
            !test_block<has_garbled_lead_bytes, span_size>(block)) {
            offset += span_size - block_size;
            continue;
        }
        const bool has_candidate =
            test_block<has_garbled_lead_bytes>(block) && test_block<may_start_garbled_text>(block);
        for (std::size_t index = 0; has_candidate && index < block_size; ++index) {
            if (may_start_garbled_text(block + index) && match_garbled_text(text, offset + index)) {
                return true;
            }
        }
    }
    return find_garbled_text(text, offset).has_value();
}

/// Whether the bytes at `text` start a control character from U+0080 to U+009F.
HWY_INLINE bool starts_c1_control(const char* text) {
    return (text[0] == '\xC2') & (static_cast<std::uint8_t>(text[1]) < 0xA0);
}

/// Whether `Predicate` holds at any offset of `text`, which is followed by zeros.
template <bool (*Predicate)(const char*)>
HWY_INLINE bool test_padded_text(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size(); offset += block_size) {
        if (test_block<Predicate>(text.data() + offset)) {
            return true;
        }
    }
    return false;
}

/// One pass finds ASCII's control characters, and extracts each four-byte word that holds or
/// precedes a byte beyond ASCII. So runs of such bytes stay whole and apart, and the other tests
/// need only the extract.
bool is_clean_utf8(std::string_view text) {
    const hn::Repartition<std::uint32_t, ByteTag> word_tag;
    const std::size_t lane_count = hn::Lanes(ByteTag());
    const auto words = std::make_unique_for_overwrite<std::uint32_t[]>(
        (text.size() + 2 * block_size) / sizeof(std::uint32_t) + 1);
    std::uint32_t* words_end = words.get();
    auto controls = hn::FirstN(ByteTag(), 0);
    std::size_t offset = 0;
    for (; offset + lane_count < text.size(); offset += lane_count) {
        const auto bytes = load(text.data() + offset);
        const auto allowed = hn::Or(hn::Eq(bytes, all('\t')),
                                    hn::Or(hn::Eq(bytes, all('\n')), hn::Eq(bytes, all('\r'))));
        const auto c0 = hn::AndNot(allowed, hn::Lt(bytes, all(0x20)));
        controls = hn::Or(controls, hn::Or(c0, hn::Eq(bytes, all(0x7F))));
        const auto high_bits = hn::And(hn::Or(bytes, load(text.data() + offset + 1)), all(0x80));
        const auto is_kept = hn::Ne(hn::BitCast(word_tag, high_bits), hn::Zero(word_tag));
        // Most narrow vectors keep nothing, and on WebAssembly `Compress` is scalar code.
        if (lane_count > 16 || !hn::AllFalse(word_tag, is_kept)) {
            hn::StoreU(hn::Compress(hn::BitCast(word_tag, bytes), is_kept), word_tag, words_end);
            words_end += hn::CountTrue(word_tag, is_kept);
        }
    }
    const std::string_view tail = text.substr(offset);
    char* const extract_end = std::ranges::copy(tail, reinterpret_cast<char*>(words_end)).out;
    std::fill_n(extract_end, block_size + garbled_prefix_size, '\0');
    const std::string_view extract(reinterpret_cast<const char*>(words.get()), extract_end);
    return hn::AllFalse(ByteTag(), controls) && !has_control_character(tail) &&
           is_valid_utf8(extract) && !test_padded_text<starts_c1_control>(extract) &&
           !(test_padded_text<has_garbled_lead_bytes>(extract) && has_garbled_text(text));
}

} // namespace
} // namespace rowcall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

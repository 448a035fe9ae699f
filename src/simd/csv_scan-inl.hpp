// Compiled once for each SIMD target; see targets.cpp.
//
// A block of 64 bytes becomes one 64-bit mask for each byte of interest. All the rest is logic on
// those masks.

HWY_BEFORE_NAMESPACE();
namespace rowcall::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;
constexpr std::size_t block_size = 64;

HWY_INLINE auto load(const char* bytes) {
    return hn::LoadU(ByteTag(), reinterpret_cast<const std::uint8_t*>(bytes));
}

HWY_INLINE auto all(unsigned char byte) {
    return hn::Set(ByteTag(), byte);
}

/// Bit i is set if byte i of the block is `byte`.
HWY_INLINE std::uint64_t match_mask(const char* block, char byte) {
    std::uint64_t bits = 0;
    for (std::size_t offset = 0; offset < block_size; offset += hn::Lanes(ByteTag())) {
        std::uint64_t part = 0;
        hn::StoreMaskBits(ByteTag(),
                          hn::Eq(load(block + offset), all(static_cast<unsigned char>(byte))),
                          reinterpret_cast<std::uint8_t*>(&part));
        bits |= part << offset;
    }
    return bits;
}

/// Bit i becomes the parity of bits 0 to i: set from each opening quote up to its closing one.
HWY_INLINE std::uint64_t prefix_xor(std::uint64_t quotes) {
    for (unsigned shift = 1; shift < block_size; shift *= 2) {
        quotes ^= quotes << shift;
    }
    return quotes;
}

/// Lists `first` plus the offset of each set bit, and returns the list's end. It may write past
/// that.
HWY_INLINE std::uint32_t* write_set_bit_offsets(std::uint64_t bits, std::uint32_t first,
                                                std::uint32_t* out) {
    const hn::CappedTag<std::uint32_t, 16> offset_tag;
    constexpr std::size_t lanes = hn::MaxLanes(offset_tag);
    if constexpr (lanes <= 4) { // packing so few lanes is slower than visiting each bit
        std::uint32_t* const end = out + std::popcount(bits);
        do {
            for (int i = 0; i < 8; ++i, bits &= bits - 1) {
                *out++ = first + static_cast<std::uint32_t>(std::countr_zero(bits));
            }
        } while (out < end);
        return end;
    }
    const auto counting = hn::Add(hn::Iota(offset_tag, 0), hn::Set(offset_tag, first));
    const auto part = [&](std::size_t offset) { return bits >> offset & ((1U << lanes) - 1); };
    // All are packed before any is stored: on AMD, packings into one register wait for each other.
    hn::Vec<decltype(offset_tag)> packed[block_size / lanes];
    for (std::size_t offset = 0; offset < block_size; offset += lanes) {
        const std::uint64_t chosen = part(offset);
        const auto here =
            hn::Add(counting, hn::Set(offset_tag, static_cast<std::uint32_t>(offset)));
        packed[offset / lanes] =
            hn::CompressBits(here, reinterpret_cast<const std::uint8_t*>(&chosen));
    }
    for (std::size_t offset = 0; offset < block_size; offset += lanes) {
        hn::StoreU(packed[offset / lanes], offset_tag, out);
        out += std::popcount(part(offset));
    }
    return out;
}

/// Lists, for each bit of `chosen`, `first` plus the number of bits of `all` below it. It always
/// writes two, because a loop that stops at the last bit is mispredicted in every block.
HWY_INLINE std::uint32_t* write_bit_ranks(std::uint64_t chosen, std::uint64_t all,
                                          std::uint32_t first, std::uint32_t* out) {
    std::uint32_t* const end = out + std::popcount(chosen);
    do {
        for (int i = 0; i < 2; ++i, chosen &= chosen - 1) {
            *out++ =
                first + static_cast<std::uint32_t>(std::popcount(all & ~chosen & (chosen - 1)));
        }
    } while (out < end);
    return end;
}

/// The state at the last byte of the previous block, as bit 0.
struct Carry {
    std::uint64_t bound = 1;
    std::uint64_t closing = 0;
    std::uint64_t inside = 0; ///< in every bit
};

/// How a block reads, if each of `quotes` opens or closes a cell.
struct Quoting {
    HWY_INLINE Quoting(std::uint64_t quotes, std::uint64_t separators, const Carry& previous)
        : inside(prefix_xor(quotes) ^ previous.inside),
          closing(quotes & ~inside),
          bound(separators & ~inside),
          follows_closing((closing << 1 | previous.closing) & ~bound),
          opens_mid_cell(quotes & inside & ~(bound << 1 | previous.bound) & ~follows_closing) {}

    HWY_INLINE Carry carry() const { return {bound >> 63, closing >> 63, 0 - (inside >> 63)}; }

    std::uint64_t inside;
    std::uint64_t closing;
    std::uint64_t bound;
    std::uint64_t follows_closing;
    std::uint64_t opens_mid_cell;
};

/// Whether every quotation mark in a cell that starts like this is just a character. After padding
/// one opens the cell, and after an equals sign it may guard a code.
HWY_INLINE bool starts_unquoted(const char* cell) {
    return *cell != '=' && get_leading_padding_size({cell, 3}) == 0;
}

void scan(std::string_view text, std::uint32_t origin, char delimiter, bool quoting,
          ScanResult& found) {
    std::uint32_t* const first_bound = found.bounds;
    std::uint32_t* bounds = first_bound;
    std::uint32_t* line_ends = found.line_ends;
    std::uint32_t* bare_quotes = found.bare_quotes;
    const std::uint64_t forbidden_quotes = quoting ? 0 : ~std::uint64_t{0};
    Carry previous;
    std::uint64_t previous_return = 0;

    for (std::size_t offset = 0; offset < text.size(); offset += block_size) {
        const char* block = text.data() + offset;
        const std::uint64_t returns = match_mask(block, '\r');
        const std::uint64_t feeds = match_mask(block, '\n');
        const std::uint64_t separators = match_mask(block, delimiter) | returns | feeds;
        std::uint64_t line_end = returns | (feeds & ~(returns << 1 | previous_return));
        std::uint64_t quotes = match_mask(block, '"');
        const auto write_bounds = [&](std::uint64_t bound) HWY_ATTR {
            line_ends = write_bit_ranks(
                line_end, bound, static_cast<std::uint32_t>(bounds - first_bound), line_ends);
            bounds =
                write_set_bit_offsets(bound, origin + static_cast<std::uint32_t>(offset), bounds);
            previous_return = returns >> 63;
        };
        if ((quotes | previous.inside | previous.closing) == 0 &&
            text.size() - offset >= block_size) {
            write_bounds(separators);
            previous.bound = separators >> 63;
            continue;
        }
        Quoting read(quotes, separators, previous);

        // A quote inside a cell is cleared from the mask, which inverts the quoting after it.
        while (HWY_UNLIKELY(read.opens_mid_cell != 0)) {
            const std::uint64_t quote = read.opens_mid_cell & (0 - read.opens_mid_cell);
            const std::uint64_t earlier = read.bound & (quote - 1);
            const std::size_t cell =
                earlier != 0 ? offset + std::bit_width(earlier) : bounds[-1] + 1 - origin;
            if (!starts_unquoted(text.data() + cell)) {
                break;
            }
            *bare_quotes++ = origin + static_cast<std::uint32_t>(offset + std::countr_zero(quote));
            quotes ^= quote;
            read = {quotes, separators, previous};
        }

        std::uint64_t bound = read.bound;
        std::uint64_t stop = read.opens_mid_cell | read.follows_closing | (line_end & read.inside) |
                             (quotes & forbidden_quotes);
        const bool is_last = stop != 0 || text.size() - offset < block_size;
        if (HWY_UNLIKELY(is_last)) {
            stop |=
                text.size() - offset < block_size ? ~std::uint64_t{0} << (text.size() - offset) : 0;
            bound &= ~stop & (stop - 1);
            line_end &= ~stop & (stop - 1);
        }
        write_bounds(bound);
        if (HWY_UNLIKELY(is_last)) {
            break;
        }
        previous = read.carry();
    }
    *bare_quotes = UINT32_MAX;
    found.lines = static_cast<std::size_t>(line_ends - found.line_ends);
}

} // namespace
} // namespace rowcall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

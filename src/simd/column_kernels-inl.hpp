// Compiled once for each SIMD target; see targets.cpp.
//
// Each kernel processes a group of rows in two loops. The first gathers bytes of each cell. The
// second is arithmetic on those arrays without a branch, which the compiler vectorises.

HWY_BEFORE_NAMESPACE();
namespace rowcall::HWY_NAMESPACE {
namespace {

constexpr std::size_t group_size = 64;
template <class Lane>
using Group = std::array<Lane, group_size>;

/// Calls `kernel(rows, first, needs_slow_path)` for each group, and lists the rows that it flags.
template <class Lane, class Kernel>
HWY_INLINE std::size_t run_in_groups(const KernelArgs& args, Kernel kernel) {
    std::uint32_t* slow_path_row = args.slow_path_rows;
    for (std::size_t first = 0; first < args.rows.size(); first += group_size) {
        const std::size_t count = std::min(group_size, args.rows.size() - first);
        Group<Lane> needs_slow_path;
        kernel(args.rows.subspan(first, count), first, needs_slow_path);
        Lane any = 0;
        for (std::size_t i = 0; i < count; ++i) {
            any |= needs_slow_path[i];
        }
        for (std::size_t i = 0; any != 0 && i < count; ++i) {
            *slow_path_row = static_cast<std::uint32_t>(first + i);
            slow_path_row += needs_slow_path[i];
        }
    }
    return static_cast<std::size_t>(slow_path_row - args.slow_path_rows);
}

/// 1 if they are equal, else 0. Unlike a chain of bools, these never become branches.
HWY_INLINE std::uint32_t is_equal(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(((a ^ b) - 1) & ~(a ^ b))) >> 31;
}

/// Whether three bytes, the first lowest, are one of the no-break spaces of that size.
HWY_INLINE std::uint32_t is_wide_space(std::uint32_t bytes) {
    return is_equal(bytes, 0xAF'80E2) | is_equal(bytes, 0x87'80E2);
}

/// Decides by the first four bytes of a text, `start`, and its last four, `end`.
HWY_INLINE std::uint32_t is_irregular_text(std::uint32_t start, std::uint32_t end) {
    const std::uint32_t first = start & 0xFF;
    const std::uint32_t is_padded =
        ((first - '!') | ((end >> 24) - '!')) >> 31 | is_equal(start & 0xFFFF, 0xA0C2) |
        is_wide_space(start & 0xFF'FFFF) | is_equal(end >> 16, 0xA0C2) | is_wide_space(end >> 8);
    const std::uint32_t may_be_formula = is_equal(first, '=') | is_equal(first, '+') |
                                         is_equal(first, '-') | is_equal(first, '@') |
                                         is_equal(first, '#');
    const std::uint32_t may_be_rounded = is_equal(end >> 8 & 0xFF, '+'); // 4.00638E+12
    return is_padded | may_be_formula | may_be_rounded;
}

std::size_t validate_text_column(const KernelArgs& args, const TextKernelOptions& kernel_options) {
    const std::size_t field = args.field;
    const TotalWordFilter& total_words = get_total_word_filter();
    const std::uint32_t min_size = kernel_options.min_size;
    const std::uint32_t max_size = kernel_options.max_size;
    const std::uint32_t empty_needs_slow_path = args.allows_empty ? 0 : 1;
    return run_in_groups<std::uint32_t>(args, [&](std::span<const Row> rows, std::size_t first,
                                                  Group<std::uint32_t>& needs_slow_path) HWY_ATTR {
        Group<std::uint32_t> starts;
        Group<std::uint32_t> ends;
        Group<std::uint32_t> sizes;
        Group<std::uint32_t> kinds;
        Group<std::uint32_t> may_be_totals;
        std::string_view* const texts = kernel_options.texts + first;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Cell cell = rows[i].cell(field);
            const char* const text = cell.text.data();
            const std::size_t size = cell.text.size();
            kinds[i] = static_cast<std::uint32_t>(cell.kind);
            starts[i] = static_cast<std::uint32_t>(load_word(text));
            ends[i] = static_cast<std::uint32_t>(load_word(text + size - 4));
            sizes[i] = static_cast<std::uint32_t>(size);
            may_be_totals[i] = total_words.test_edges(starts[i], ends[i]);
            std::construct_at(texts + i, text, size);
        }
        Group<std::uint32_t> empties;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::uint32_t is_irregular =
                is_irregular_text(starts[i], ends[i]) | may_be_totals[i] |
                ((sizes[i] - min_size) | (max_size - sizes[i])) >> 31 |
                (is_equal(kinds[i], static_cast<std::uint32_t>(CellKind::text)) ^ 1);
            empties[i] = is_equal(sizes[i], 0);
            needs_slow_path[i] = is_irregular & ((empties[i] ^ 1) | empty_needs_slow_path);
        }
        std::copy_n(empties.begin(), rows.size(), args.is_empty + first);
    });
}

template <Type NumberType>
HWY_INLINE std::size_t parse_numbers(const KernelArgs& args,
                                     const NumberKernelOptions& kernel_options) {
    const std::size_t field = args.field;
    constexpr bool may_have_separator = NumberType != Type::integer;
    constexpr bool has_fixed_scale = NumberType == Type::money;
    const FastNumberParser parser = kernel_options.parser;
    const std::uint64_t empty_needs_slow_path = args.allows_empty ? 0 : 1;
    return run_in_groups<std::uint64_t>(args, [&](std::span<const Row> rows, std::size_t first,
                                                  Group<std::uint64_t>& needs_slow_path) HWY_ATTR {
        Group<std::uint64_t> heads;
        Group<std::uint64_t> tails;
        Group<std::uint64_t> sizes;
        Group<std::uint64_t> firsts;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const FastNumberParser::Ends ends =
                FastNumberParser::load_ends(rows[i].cell(field).text);
            firsts[i] = ends.first;
            heads[i] = ends.last.head;
            tails[i] = ends.last.tail;
            sizes[i] = ends.size;
        }
        Group<std::array<std::int64_t, 2>> units; // the halves of an Int128
        Group<std::uint64_t> decimals;
        Group<std::uint64_t> empties;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto parsed = parser.read<may_have_separator, has_fixed_scale>(
                {firsts[i], {heads[i], tails[i]}, sizes[i]});
            const std::size_t range = NumberType == Type::decimal ? parsed.decimals : 0;
            const std::int64_t low = kernel_options.min_units[range];
            const std::int64_t high = kernel_options.max_units[range];
            const auto is_outside =
                static_cast<std::uint64_t>((parsed.units - low) | (high - parsed.units)) >> 63;
            units[i][0] = parsed.units;
            units[i][1] = parsed.units >> 63;
            decimals[i] = parsed.decimals;
            empties[i] = (sizes[i] - 1) >> 63;
            needs_slow_path[i] =
                ((parsed.accepted ^ 1) | is_outside) & ((empties[i] ^ 1) | empty_needs_slow_path);
        }
        std::memcpy(kernel_options.units + first, units.data(), rows.size() * sizeof(Int128));
        std::copy_n(empties.begin(), rows.size(), args.is_empty + first);
        if constexpr (NumberType == Type::decimal) {
            std::copy_n(decimals.begin(), rows.size(), kernel_options.scales + first);
        }
    });
}

std::size_t parse_number_column(const KernelArgs& args, const NumberKernelOptions& kernel_options) {
    switch (kernel_options.type) {
    case Type::money: return parse_numbers<Type::money>(args, kernel_options);
    case Type::integer: return parse_numbers<Type::integer>(args, kernel_options);
    default: return parse_numbers<Type::decimal>(args, kernel_options);
    }
}

} // namespace
} // namespace rowcall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#include "convert/kernel_options.hpp"

#include <algorithm>

#include "value/digits.hpp"

namespace rowcall {
namespace {

/// The units, at this scale, nearest to `bound` that satisfy it. `inward` is 1 for a `min`, else
/// -1.
std::int64_t get_inclusive_bound(const std::optional<Bound>& bound, int scale, int inward) {
    const Int128 limit = powers_of_ten[spreadsheet_digits];
    if (!bound) {
        return static_cast<std::int64_t>(-inward * limit);
    }
    const Decimal rounded = round_decimal(bound->value, scale).widen(scale);
    const Int128 beyond = bound->value.units < 0 ? -limit : limit;
    const Int128 units = rounded.overflowed() ? beyond : std::clamp(rounded.units, -limit, limit);
    return static_cast<std::int64_t>(units +
                                     (rounded == bound->value && !bound->exclusive ? 0 : inward));
}

} // namespace

std::optional<TextKernelOptions> make_text_kernel_options(const ColumnPlan& plan) {
    const Column& column = *plan.column;
    if (column.type() != Type::text || column.format.validator != nullptr || column.is_closed() ||
        column.multiline == false || column.min_length > 1U) {
        return std::nullopt;
    }
    // A text has no more characters than bytes, and one that is longer than any blank value is
    // none.
    TextKernelOptions kernel_options{
        .min_size = 1,
        .max_size = static_cast<std::uint32_t>(column.max_length.value_or(INT32_MAX))};
    for (const std::string& blank : column.blank_values) {
        kernel_options.min_size =
            std::max(kernel_options.min_size, static_cast<std::uint32_t>(blank.size() + 1));
    }
    return kernel_options;
}

std::optional<NumberKernelOptions> make_number_kernel_options(const ColumnPlan& plan) {
    const Column& column = *plan.column;
    const auto has_digit = [](const std::string& blank) {
        return std::ranges::any_of(blank, is_digit);
    };
    if (!is_number(column.type()) || column.is_closed() || column.pattern ||
        std::ranges::any_of(column.blank_values, has_digit)) {
        return std::nullopt;
    }
    NumberKernelOptions kernel_options{.parser = FastNumberParser(column.format.number),
                                       .type = get_storage_type(column)};
    for (std::size_t decimals = 0; decimals < kernel_options.min_units.size(); ++decimals) {
        const int scale = kernel_options.type == Type::decimal
                              ? static_cast<int>(decimals)
                              : column.format.number.scale.value_or(0);
        // An amount that takes its sign from another column is compared once it has it.
        kernel_options.min_units[decimals] =
            get_inclusive_bound(column.sign ? std::nullopt : plan.min, scale, 1);
        kernel_options.max_units[decimals] =
            get_inclusive_bound(column.sign ? std::nullopt : plan.max, scale, -1);
    }
    return kernel_options;
}

} // namespace rowcall

#include "convert/conversion_plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "convert/kernel_options.hpp"
#include "platform/process.hpp"

namespace rowcall {
namespace {

std::optional<Bound> resolve_bound(std::optional<Bound> bound,
                                   std::optional<std::chrono::sys_days> today) {
    if (bound && bound->days_from_today) {
        const Day day = to_day((today ? *today : platform::get_today()) +
                               std::chrono::days(*bound->days_from_today));
        bound->value = {day};
        bound->text = fmt::format("{} ({})", format_iso_date(day), bound->text);
    }
    return bound;
}

std::shared_ptr<const KeySet> make_value_set(const Column& column) {
    if (column.values.empty()) {
        return nullptr;
    }
    auto values = std::make_shared<KeySet>();
    for (const std::string& value : column.values) {
        values->insert(hash_key(make_declared_key(value, column.format).value_or("")), true);
    }
    return values;
}

bool have_same_validation(const Column& a, const Column& b) {
    const auto is_particular = [](const Column& column) {
        return column.is_closed() || column.pattern || column.type() == Type::text;
    };
    return !is_particular(a) && !is_particular(b) && a.format == b.format && a.trim == b.trim &&
           a.blank_values == b.blank_values && a.min == b.min && a.max == b.max;
}

} // namespace

ConversionPlan::ConversionPlan(Schema schema, const MasterLists& master_lists,
                               std::optional<std::chrono::sys_days> today)
    : schema_(std::move(schema)) {
    for (ColumnIndex index = 0; index < schema_.columns.size(); ++index) {
        const Column& column = schema_.columns[index];
        ColumnPlan plan{.column = &column,
                        .min = resolve_bound(column.min, today),
                        .max = resolve_bound(column.max, today),
                        .values = make_value_set(column),
                        .master_list = column.lookup ? master_lists.at(index) : nullptr,
                        .cache_id = find_cache_id(index)};
        plan.text_kernel = make_text_kernel_options(plan);
        plan.number_kernel = make_number_kernel_options(plan);
        columns_.push_back(std::move(plan));
    }
}

ColumnIndex ConversionPlan::find_cache_id(ColumnIndex index) const {
    constexpr std::size_t max_comparisons = 256;
    const Column& column = schema_.columns[index];
    for (ColumnIndex earlier = 0;
         earlier < std::min(index, max_comparisons) && is_date(column.type()); ++earlier) {
        if (have_same_validation(schema_.columns[earlier], column)) {
            return earlier;
        }
    }
    return index;
}

} // namespace rowcall

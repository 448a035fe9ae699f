#include "table/row.hpp"

#include <algorithm>
#include <numeric>

#include "text/text.hpp"
#include "value/cell_display.hpp"
#include "value/total_words.hpp"

namespace rowcall {

std::vector<Cell> Row::cells() const {
    std::vector<Cell> all(fields);
    for (std::size_t field = 0; field < fields; ++field) {
        all[field] = cell(field);
    }
    return all;
}

std::vector<std::string> Row::texts() const {
    std::vector<std::string> all(fields);
    for (std::size_t field = 0; field < fields; ++field) {
        all[field] = cell(field).text;
    }
    return all;
}

std::size_t Row::find_next_odd_quote(std::size_t field) const {
    const std::string_view all(text, bounds[fields]);
    for (; field < fields; ++field) {
        const std::size_t mark = all.find('"', bounds[field] + 1);
        if (mark == std::string_view::npos) {
            break;
        }
        while (bounds[field + 1] < mark) {
            ++field;
        }
        if (mark != bounds[field] + 1 || cell(field).kind == CellKind::stray_quote) {
            return field;
        }
    }
    return fields;
}

bool Row::has_label(std::string_view label) const {
    return std::ranges::contains(cells(), normalize_label(label),
                                 [](const Cell& cell) { return normalize_label(cell.text); });
}

bool Row::is_blank() const {
    for (std::size_t field = 0; field < fields; ++field) {
        if (!trim(cell(field).text).empty()) {
            return false;
        }
    }
    // A lone "" is how exports write an empty value in a table of one column.
    return fields != 1 || form == Form::copied_cells || !get_raw_text().contains('"');
}

std::string_view Row::get_raw_text(std::string& scratch) const {
    if (form == Form::in_place) {
        return {text + bounds[0] + 1, text + bounds[fields]};
    }
    if (form == Form::copied_line) {
        return cell(stored).text;
    }
    scratch.clear();
    for (std::size_t field = 0; field < fields; ++field) {
        scratch += field == 0 ? "" : ",";
        const Cell value = cell(field);
        if (value.format != nullptr && value.format->is_identifier()) {
            scratch += format_displayed(value, DisplayPrecision::full);
        } else {
            scratch += value.text;
        }
    }
    return scratch;
}

std::string Row::get_raw_text() const {
    std::string scratch;
    return std::string(get_raw_text(scratch));
}

void RowBuilder::clear() {
    text_.clear();
    formats_.clear();
    std::fill_n(text_.extend(simd_padding + 1), simd_padding + 1, ' ');
    bounds_.resize(1, simd_padding);
}

void RowBuilder::pad_to(std::size_t count) {
    if (count > fields()) { // an empty cell needs no wrapping, only its delimiter
        const std::size_t missing = count - fields();
        bounds_.resize(count + 1);
        std::iota(bounds_.end() - static_cast<std::ptrdiff_t>(missing), bounds_.end(),
                  static_cast<std::uint32_t>(text_.size()));
        std::fill_n(text_.extend(missing), missing, ',');
    }
}

Row RowBuilder::finish(std::size_t width, std::optional<std::string_view> written) {
    Row row{.fields = static_cast<std::uint16_t>(fields())};
    pad_to(width);
    row.stored = static_cast<std::uint16_t>(fields());
    row.form = written ? Row::Form::copied_line : Row::Form::copied_cells;
    if (written) {
        add({*written});
    } else {
        add({{reinterpret_cast<const char*>(formats_.data()), formats_.size() * Row::format_size}});
    }
    std::fill_n(text_.extend(simd_padding), simd_padding, ' ');
    row.text = text_.view().data();
    row.bounds = bounds_.data();
    return row;
}

Row copy_row(const Row& row, std::pmr::memory_resource& memory) {
    const std::size_t bound_count = row.stored + (row.form == Row::Form::in_place ? 1U : 2U);
    const std::uint32_t shift = row.bounds[0] - static_cast<std::uint32_t>(simd_padding);
    const std::size_t size = row.bounds[bound_count - 1] - row.bounds[0] + 1;

    std::pmr::polymorphic_allocator<> allocator(&memory);
    auto* bounds = allocator.allocate_object<std::uint32_t>(bound_count);
    auto* text = allocator.allocate_object<char>(size + 2 * simd_padding);
    std::transform(row.bounds, row.bounds + bound_count, bounds,
                   [&](std::uint32_t bound) { return bound - shift; });
    std::fill_n(text, simd_padding, ' ');
    std::copy_n(row.text + row.bounds[0], size, text + simd_padding);
    std::fill_n(text + simd_padding + size, simd_padding, ' ');

    Row copy = row;
    copy.text = text;
    copy.bounds = bounds;
    return copy;
}

} // namespace rowcall

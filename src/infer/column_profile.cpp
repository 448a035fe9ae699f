#include "infer/column_profile.hpp"

#include <algorithm>

#include "infer/cell_class.hpp"
#include "text/text.hpp"
#include "value/common_formats.hpp"
#include "value/digits.hpp"

namespace rowcall {

void DateMatches::merge(const DateMatches& other) {
    count += other.count;
    first_day = std::min(first_day, other.first_day);
    last_day = std::max(last_day, other.last_day);
}

void ColumnProfile::merge(const ColumnProfile& other) {
    blank_count += other.blank_count;
    filled_count += other.filled_count;
    date_cell_count += other.date_cell_count;
    time_cell_count += other.time_cell_count;
    boolean_cell_count += other.boolean_cell_count;
    for (const auto& [key, added] : other.shapes) {
        const auto [shape, is_new] = shapes.try_emplace(key, added);
        if (!is_new) {
            shape->second.count += added.count;
            for (std::size_t index = 0;
                 index < std::min(added.dates.size(), shape->second.dates.size()); ++index) {
                shape->second.dates[index].merge(added.dates[index]);
            }
        }
    }
    for (const auto& [shape, count] : other.number_shapes) {
        number_shapes[shape] += count;
    }
    for (const auto& [value, count] : other.value_counts) {
        value_counts[value] += count;
    }
    has_many_values =
        has_many_values || other.has_many_values || value_counts.size() > max_value_count;
    if (has_many_values) {
        value_counts.clear();
    }
}

void ColumnProfiler::add_cell(Cell cell) {
    cell.text = trim(cell.text);
    if (cell.text.empty()) {
        ++profile_.blank_count;
        return;
    }
    ++profile_.filled_count;
    if (!profile_.has_many_values) {
        count_value(cell.text);
    }
    if (cell.kind == CellKind::date) {
        ++profile_.date_cell_count;
        profile_.time_cell_count += cell.text.contains('T') ? 1 : 0;
    } else if (cell.kind == CellKind::boolean) {
        ++profile_.boolean_cell_count;
    } else if (ShapeState* shape = options_.counts_shapes ? find_cached_shape(cell) : nullptr) {
        ++shape->profile.count;
        if (!shape->formats.empty()) {
            count_dates(*shape, cell.text);
        }
    }
}

void ColumnProfiler::count_value(std::string_view text) {
    const auto known =
        std::ranges::find_if(value_counts_, [&](const auto& entry) { return entry.first == text; });
    if (known != value_counts_.end()) {
        ++known->second;
    } else {
        value_counts_.emplace_back(text, 1);
        profile_.has_many_values = value_counts_.size() > ColumnProfile::max_value_count;
    }
}

ColumnProfiler::ShapeState* ColumnProfiler::find_cached_shape(Cell cell) {
    const std::string_view text = cell.text;
    if (text.size() > WordPair::capacity || !is_ascii(text)) {
        return find_shape(cell);
    }
    const auto clear_digits = [](std::uint64_t word) { // each byte is its distance from '0'
        const std::uint64_t digits = ~(word + broadcast_byte(0x76)) & broadcast_byte(0x80);
        return word & ~(digits - (digits >> 7));
    };
    const auto first_digit = std::ranges::find_if(text, is_digit);
    const WordPair loaded = WordPair::load_ending_at(text.data() + text.size(), text.size(), '0');
    const WordPair words{clear_digits(loaded.head), clear_digits(loaded.tail)};
    const std::size_t tag = text.size() * 4 +
                            (first_digit != text.end() && *first_digit == '0' ? 2 : 0) +
                            (cell.kind == CellKind::number ? 1 : 0);
    CacheEntry& entry = cache_[static_cast<std::size_t>(
        ((words.head + tag) * 31 + words.tail) * 0x9E37'79B9'7F4A'7C15 >> 58)];
    if (entry.words.head != words.head || entry.words.tail != words.tail || entry.tag != tag) {
        entry = {words, tag, find_shape(cell)};
    }
    return entry.shape;
}

ColumnProfiler::ShapeState* ColumnProfiler::find_shape(Cell cell) {
    constexpr std::size_t max_value_size = 64;
    constexpr std::size_t max_shape_count = 20'000; // dates and numbers have far fewer
    if (cell.text.size() > max_value_size) {
        return nullptr;
    }
    ByteBuffer buffer;
    buffer += static_cast<char>(cell.kind == CellKind::number ? cell.kind : CellKind::text);
    append_digit_shape(buffer, cell.text);
    const std::string key(buffer.view());
    if (shapes_.size() > max_shape_count && !shapes_.contains(key) &&
        classify_cell(cell.text) == CellClass::text) {
        return nullptr;
    }
    const auto [entry, is_new] = shapes_.try_emplace(key);
    if (is_new) {
        for (DatePattern& pattern : infer_date_patterns(cell.text)) {
            if (!pattern.is_weak || options_.tries_weak_dates) {
                entry->second.formats.push_back(pattern.make_format());
                entry->second.profile.dates.push_back({std::move(pattern)});
            }
        }
    }
    return &entry->second;
}

void ColumnProfiler::count_dates(ShapeState& shape, std::string_view text) {
    if (text != last_date_) {
        last_date_ = text;
        last_days_.clear();
        for (const DateFormat& format : shape.formats) {
            const auto date_time = format.parse(text);
            const int year = date_time ? get_year(date_time->day) : 0;
            last_days_.push_back(date_time && year >= 1900 && year < 2100 ? date_time->day : 0);
        }
    }
    for (std::size_t index = 0; index < last_days_.size(); ++index) {
        if (const Day day = last_days_[index]; day != 0) {
            DateMatches& matches = shape.profile.dates[index];
            ++matches.count;
            matches.first_day = std::min(matches.first_day, day);
            matches.last_day = std::max(matches.last_day, day);
        }
    }
}

ColumnProfile ColumnProfiler::make_profile() const {
    ColumnProfile profile = profile_;
    profile.value_counts.insert(value_counts_.begin(), value_counts_.end());
    for (const auto& [key, shape] : shapes_) {
        const bool is_number_cell = key.front() == static_cast<char>(CellKind::number);
        if (is_number_cell) {
            profile.number_shapes.emplace(key.substr(1), shape.profile.count);
        }
        // A number cell may be a date such as 20260313; its count stays in `number_shapes`.
        if (!is_number_cell || !shape.formats.empty()) {
            ShapeProfile added = shape.profile;
            added.count = is_number_cell ? 0 : added.count;
            profile.merge({.shapes = {{key.substr(1), std::move(added)}}});
        }
    }
    return profile;
}

} // namespace rowcall

#include "schema/describe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr std::string_view guide_opening = "[format: ";
constexpr std::string_view guide_closing = "]";
constexpr std::string_view guide_sample_prefix = "; sample: ";

} // namespace

std::string describe_type(const Column& column) {
    return get_value_type(column.type()).describe(column);
}

std::string describe_range(const Column& column) {
    const auto& [min, max] = std::tie(column.min, column.max);
    if (min && max && !min->exclusive && !max->exclusive) {
        return fmt::format("from {} to {}", min->text, max->text);
    }
    std::vector<std::string> parts;
    if (min) {
        parts.push_back((min->exclusive ? "above " : "at least ") + min->text);
    }
    if (max) {
        parts.push_back((max->exclusive ? "below " : "at most ") + max->text);
    }
    return join_list(parts, "and");
}

std::string describe_length(const Column& column) {
    if (!column.max_length) {
        return column.min_length ? "at least " + format_count(*column.min_length, "character") : "";
    }
    const std::string max_count = format_count(*column.max_length, "character");
    if (!column.min_length) {
        return "at most " + max_count;
    }
    return column.min_length == column.max_length
               ? max_count
               : fmt::format("{} to {}", *column.min_length, max_count);
}

std::string format_guide_text(const Column& column, std::string_view sample) {
    std::string text =
        column.values.empty() ? describe_type(column) : join_list(column.values, "or");
    const auto add = [&](bool applies, const std::string& part) {
        if (applies && !part.empty()) {
            text += "; " + part;
        }
    };
    const bool has_default_range =
        is_date(column.type()) && describe_range(column) == "from 1900-01-01 to 2099-12-31";
    add(!has_default_range, describe_range(column));
    add(true, describe_length(column));
    add(column.lookup.has_value(), "a known code");
    add(column.description.empty(), column.pattern ? "matching " + column.pattern->source() : "");
    add(column.may_be_blank() || column.fill_down, "may be empty");
    add(true, column.description);
    if (!sample.empty() && sample != get_sample_text(column)) {
        text.append(guide_sample_prefix).append(sample);
    }
    std::ranges::replace_if(text, is_line_end, ' ');
    return fmt::format("{}{}{}", guide_opening, text, guide_closing);
}

std::optional<std::string_view> find_guide_sample(std::string_view text) {
    text = trim(text);
    const std::size_t offset = text.rfind(guide_sample_prefix);
    if (offset == std::string_view::npos || !is_guide_text(text)) {
        return std::nullopt;
    }
    text.remove_suffix(guide_closing.size());
    return text.substr(offset + guide_sample_prefix.size());
}

bool is_guide_text(std::string_view text) {
    return text.starts_with(guide_opening) && text.ends_with(guide_closing);
}

std::string get_sample_text(const Column& column) {
    if (column.example) {
        return std::string(trim(*column.example));
    }
    return column.values.empty() ? get_value_type(column.type()).sample(column)
                                 : column.values.front();
}

} // namespace rowcall

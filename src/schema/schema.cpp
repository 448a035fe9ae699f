#include "schema/schema.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {

ColumnIndex Schema::get_column_index(std::string_view name, const ConfigNode& location) const {
    auto found = std::ranges::find(columns, name, &Column::name);
    if (found == columns.end()) {
        found = std::ranges::find(columns, fold_name(name),
                                  [](const Column& column) { return fold_name(column.name); });
    }
    if (found == columns.end()) {
        std::vector<std::string> names;
        std::ranges::transform(columns, std::back_inserter(names), &Column::name);
        location.fail(fmt::format("no column {} is declared.{}", quote_text(name),
                                  format_suggestion(name, names)));
    }
    return static_cast<ColumnIndex>(found - columns.begin());
}

std::vector<ColumnIndex> Schema::find_columns(Type type) const {
    std::vector<ColumnIndex> found;
    for (ColumnIndex index = 0; index < columns.size(); ++index) {
        if (columns[index].type() == type) {
            found.push_back(index);
        }
    }
    return found;
}

bool FileOptions::ignores_sheet(std::string_view name) const {
    return std::ranges::contains(ignore_sheets, fold_name(name), fold_name);
}

bool Schema::is_balance_column(ColumnIndex index) const {
    return std::ranges::contains(rules, std::optional(index), &RuleSpec::balance_column);
}

std::vector<ColumnIndex> Schema::find_summed_columns() const {
    std::vector<ColumnIndex> found = find_columns(Type::money);
    std::erase_if(found, [&](ColumnIndex index) {
        return is_balance_column(index) || columns[index].currency;
    });
    return found;
}

bool Schema::declares_line(std::string_view line) const {
    const auto occurs_in_line = [&](const Pattern& pattern) { return pattern.occurs_in(line); };
    return std::ranges::any_of(rules, [&](const RuleSpec& rule) {
        return std::ranges::any_of(rule.declared_lines, occurs_in_line);
    });
}

bool Schema::has_rule(std::string_view kind) const {
    return std::ranges::contains(rules, kind, &RuleSpec::kind);
}

std::string Schema::join_names(std::span<const ColumnIndex> indexes) const {
    const auto get_name = [&](ColumnIndex index) { return columns[index].name; };
    return join_list(indexes | std::views::transform(get_name) | std::ranges::to<std::vector>(),
                     "and");
}

void apply_overrides(const ReadOptions& overrides, FileOptions& file) {
    if (overrides.delimiter) {
        file.delimiter = overrides.delimiter;
        file.exact.delimiters.clear();
    }
    file.encoding = overrides.encoding.value_or(file.encoding);
    file.sheet = overrides.sheet ? overrides.sheet : file.sheet;
    if (overrides.header_row) {
        if (!file.header) {
            throw Error("--header-row cannot be combined with header = false");
        }
        file.header_row = overrides.header_row;
    }
}

std::vector<std::string> make_marker_keys(const Column& column, const ConfigNode& markers) {
    std::vector<std::string> keys;
    for (const ConfigNode& marker : markers.as_nonempty_list()) {
        const auto key = marker.scalar().empty() && column.may_be_blank()
                             ? std::string(1, blank_key)
                             : make_declared_key(marker.value, column.format);
        const auto is_marker = [&](const std::string& value) {
            return make_declared_key(value, column.format) == key;
        };
        if (!key || (!column.values.empty() && key->front() != blank_key &&
                     std::ranges::none_of(column.values, is_marker))) {
            marker.fail(fmt::format(
                "{} is not among the values of {}.{}", quote_text(marker.value),
                quote_text(column.name),
                column.values.empty() ? "" : format_suggestion(marker.value, column.values)));
        }
        keys.push_back(*key);
    }
    return keys;
}

char parse_delimiter(std::string_view text) {
    if (text == "tab" || text == "\\t") {
        return '\t';
    }
    if (text.size() != 1 || !is_ascii(text) || text == "\"" || text.front() == '\0' ||
        is_line_end(text.front())) {
        throw std::invalid_argument(
            "a delimiter is one ASCII character other than a quotation mark, or \"tab\"");
    }
    return text.front();
}

} // namespace rowcall

#include "loader/column_loader.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/transcoder.hpp"
#include "text/unicode.hpp"
#include "types/number.hpp"
#include "types/registry.hpp"
#include "types/text.hpp"

namespace rowcall {
namespace {

std::vector<std::string_view> get_column_keys(const TypeDefinition& type) {
    std::vector<std::string_view> keys = {
        "name",      "aliases",    "type",        "optional", "blank",   "blank_values",
        "fill_down", "occurrence", "after",       "trim",     "unique",  "values",
        "lookup",    "pattern",    "description", "example",  "severity"};
    keys.append_range(type.get_value_type().keys());
    return keys;
}

const TypeDefinition& read_type(const ConfigNode& table) {
    static const auto names = type_definitions | std::views::transform(&TypeDefinition::name) |
                              std::ranges::to<std::vector>();
    const ConfigNode* type = table.find("type");
    return type_definitions[type != nullptr ? type->as_choice(names) : 0];
}

/// Rejects a key that `type` lacks. If other types have it, the message names them.
void validate_column_keys(const TypeDefinition& type, const ConfigNode& table) {
    const std::vector<std::string_view> keys = get_column_keys(type);
    for (const ConfigNode& item : table.items) {
        if (std::ranges::contains(keys, item.key)) {
            continue;
        }
        std::vector<std::string> owners;
        std::vector<std::string> all_keys;
        for (const TypeDefinition& other : type_definitions) {
            const std::vector<std::string_view> other_keys = get_column_keys(other);
            all_keys.insert(all_keys.end(), other_keys.begin(), other_keys.end());
            if (other.validator == nullptr && std::ranges::contains(other_keys, item.key)) {
                owners.emplace_back(other.name);
            }
        }
        if (!owners.empty()) {
            item.fail(fmt::format("{} is a key of {} columns, and this column's type is {}",
                                  item.key, join_list(owners, "and"), type.name));
        }
        table.reject_unknown_keys(
            find_closest_match(item.key, all_keys)
                ? std::vector<std::string_view>(all_keys.begin(), all_keys.end())
                : keys,
            "a column");
    }
    table.reject_unknown_keys(keys, "a column");
}

/// Applies what a translated Table Schema has attached to the keys of `table`.
void apply_attributes(const ConfigNode& table, Column& column) {
    const auto has_attribute = [&](std::string_view key, std::string_view name) {
        const ConfigNode* node = table.find(key);
        return node != nullptr && node->has_attribute(name);
    };
    column.is_name_exact = has_attribute("name", attribute::exact_name);
    column.keeps_padding = has_attribute("trim", attribute::keep_padding);
    column.empty_is_blank = !has_attribute("blank_values", attribute::empty_is_value);
    for (const auto& [key, bound] : {std::pair{"min", &column.min}, {"max", &column.max}}) {
        if (*bound) {
            (*bound)->exclusive = has_attribute(key, attribute::exclusive);
        }
    }
}

void require_ordered_bounds(const ConfigNode& table, const Column& column) {
    const auto& [min, max] = std::tie(column.min, column.max);
    if (min && max && min->is_day == max->is_day &&
        min->days_from_today.has_value() == max->days_from_today.has_value() &&
        (min->value > max->value || min->days_from_today > max->days_from_today)) {
        table.fail(fmt::format("min ({}) is above max ({})", min->text, max->text));
    }
}

void read_names(const ConfigNode& table, Column& column) {
    column.name = table.get_required("name").text();
    if (const ConfigNode* aliases = table.find("aliases")) {
        column.aliases = aliases->texts();
    }
    if (fold_name(column.name).empty() || std::ranges::contains(column.aliases, "", fold_name)) {
        table.fail(
            "a column's name cannot be empty. For a column with an empty header cell, choose a "
            "name and add after");
    }
    if (const ConfigNode* occurrence = table.find("occurrence")) {
        column.occurrence = occurrence->as_integer(1, max_columns);
    }
    if (const ConfigNode* description = table.find("description")) {
        column.description = description->text();
    }
    if (const ConfigNode* example = table.find("example")) {
        column.example = example->scalar();
    }
}

/// `rowcall init` writes `choose` where the files allow several settings.
void reject_open_choice(const ConfigNode& table) {
    if (const ConfigNode* choice = table.find("choose")) {
        choice->fail(fmt::format(
            "the draft leaves a choice to you: {} Remove the # from the correct lines, and delete "
            "the line that starts with choose.",
            escape_for_display(choice->scalar())));
    }
}

} // namespace

std::string read_encoding(const ConfigNode& name) {
    try {
        return validate_encoding(name.text());
    } catch (const std::invalid_argument& error) {
        name.fail(error.what());
    }
}

ColumnLoader::ColumnLoader(const ConfigNode& defaults, std::string directory)
    : defaults_(defaults), directory_(std::move(directory)) {
    reject_open_choice(defaults);
    defaults.reject_unknown_keys({"format", "decimal", "grouping", "negative", "symbol",
                                  "blank_values", "trim", "multiline", "allow"},
                                 "[defaults]");
    // An invalid value is an error even if no column inherits it.
    for (const ConfigNode& node : defaults.items) {
        if (node.key == "trim" || node.key == "multiline") {
            node.as_bool();
        } else if (node.key == "allow") {
            read_allowed_codes(node);
        } else if (node.key == "negative") {
            read_negatives(node);
        } else {
            node.texts();
        }
    }
}

void ColumnLoader::read_allowed_values(const ConfigNode& table, Column& column) const {
    if (const ConfigNode* values = table.find("values")) {
        for (const ConfigNode& value : values->as_nonempty_list()) {
            if (!make_declared_key(value.scalar(), column.format)) {
                value.fail(fmt::format("{} in values is not of the column's type, {}",
                                       quote_text(value.value), get_type_name(column.format)));
            }
            column.values.push_back(value.value);
        }
    }
    if (const ConfigNode* lookup = table.find("lookup")) {
        lookup->reject_unknown_keys({"file", "column", "encoding", "sheet"}, "lookup");
        column.lookup =
            Lookup{.file = (std::filesystem::path(directory_) / lookup->get_required("file").text())
                               .generic_string(),
                   .column = lookup->get_required("column").text()};
        if (const ConfigNode* encoding = lookup->find("encoding")) {
            column.lookup->encoding = read_encoding(*encoding);
        }
        if (const ConfigNode* sheet = lookup->find("sheet")) {
            column.lookup->sheet = sheet->text();
        }
    }
    if (const ConfigNode* pattern = table.find("pattern")) {
        column.pattern = pattern->pattern();
    }
}

Column ColumnLoader::read(const ConfigNode& table) const {
    reject_open_choice(table);
    const TypeDefinition& type = read_type(table);
    validate_column_keys(type, table);

    Column column{.format = {.type = type.type, .validator = type.validator}};
    read_names(table, column);
    const ColumnConfig settings{table, defaults_};
    type.get_value_type().read_keys(settings, column);
    column.optional = table.get_bool_or("optional", false);
    column.blank = table.get_bool_or("blank", false);
    column.fill_down = table.get_bool_or("fill_down", false);
    if (const ConfigNode* severity = table.find("severity")) {
        column.severity = static_cast<Severity>(severity->as_choice({"error", "warning"}));
    }
    if (const ConfigNode* trim = settings.find_inherited("trim")) {
        column.trim = trim->as_bool();
    }
    if (const ConfigNode* blanks = settings.find_inherited("blank_values")) {
        column.blank_values = blanks->texts();
    }
    apply_attributes(table, column);
    require_ordered_bounds(table, column);
    read_allowed_values(table, column);
    return column;
}

} // namespace rowcall

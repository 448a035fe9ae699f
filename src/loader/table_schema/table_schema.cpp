#include "loader/table_schema/table_schema.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "config/json.hpp"
#include "loader/column_loader.hpp"
#include "loader/table_schema/field_type.hpp"
#include "loader/table_schema/xsd_regex.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// An entry of `categories` or `missingValues` may be an object with a label.
const ConfigNode& get_entry_value(const ConfigNode& entry) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the document owns every entry
    return entry.kind == ConfigNode::Kind::table ? entry.get_required("value") : entry;
}

/// Translates the `constraints` and `categories` of one field.
class ConstraintTranslator {
public:
    /// `column` must have the keys of the field's type.
    ConstraintTranslator(const ConfigNode& field, TableBuilder& column)
        : field_(field),
          constraints_(field.find("constraints") != nullptr ? *field.find("constraints") : empty_),
          column_(column),
          typed_column_(ColumnLoader(empty_, {}).read(column.table)) {}

    void translate(const std::optional<std::string>& format_expression) {
        static constexpr std::string_view supported[] = {
            "required", "unique",  "minLength",        "maxLength",        "minimum",
            "maximum",  "pattern", "exclusiveMinimum", "exclusiveMaximum", "enum"};
        if (constraints_.kind != ConfigNode::Kind::table) {
            constraints_.fail("constraints must be an object");
        }
        for (const ConfigNode& constraint : constraints_.items) {
            if (!std::ranges::contains(supported, constraint.key)) {
                reject_feature(constraint, "the constraint " + quote_text(constraint.key));
            }
        }
        column_.copy("unique", constraints_.find("unique"));
        column_.copy("min_length", constraints_.find("minLength"));
        column_.copy("max_length", constraints_.find("maxLength"));
        translate_bound("min", "minimum", "exclusiveMinimum", std::weak_ordering::greater);
        translate_bound("max", "maximum", "exclusiveMaximum", std::weak_ordering::less);
        widen_default_date_range();
        translate_values();
        translate_pattern(format_expression);
    }

private:
    /// Returns `node` in the clean form. A string is cast by the field's own format if it fits.
    std::string cast_to_clean_form(const ConfigNode& node) const {
        const ValueFormat& format = typed_column_.format;
        if (node.kind == ConfigNode::Kind::text) {
            if (const auto value = read_value({trim(node.value)}, format)) {
                return format_canonical(value->number, format);
            }
        }
        return node.scalar();
    }

    /// Returns the key by which the value of `node` compares.
    std::string make_key(const ConfigNode& node) const {
        const auto key = make_declared_key(cast_to_clean_form(node), typed_column_.format);
        return key.value_or(node.value);
    }

    /// Keeps the stricter of two bounds: the one that compares as `stricter` to the other.
    void translate_bound(const std::string& key, std::string_view inclusive_name,
                         std::string_view exclusive_name, std::weak_ordering stricter) {
        const ConfigNode* inclusive = constraints_.find(inclusive_name);
        const ConfigNode* exclusive = constraints_.find(exclusive_name);
        const auto read_bound = [&](const ConfigNode& node) {
            TableBuilder trial = column_;
            trial.set_text(key, cast_to_clean_form(node)).location = node.location;
            const Column column = ColumnLoader(empty_, {}).read(trial.table);
            return (key == "min" ? column.min : column.max).value_or(Bound{}).value;
        };
        if (inclusive != nullptr && exclusive != nullptr &&
            (read_bound(*inclusive) <=> read_bound(*exclusive)) == stricter) {
            exclusive = nullptr;
        }
        if (const ConfigNode* node = exclusive != nullptr ? exclusive : inclusive) {
            ConfigNode& bound = column_.set_text(key, cast_to_clean_form(*node));
            bound.location = node->location;
            if (exclusive != nullptr) {
                bound.attributes.emplace_back(attribute::exclusive);
            }
        }
    }

    /// A bound outside the default range of dates removes the default on the other side.
    void widen_default_date_range() {
        const ConfigNode* min = column_.table.find("min");
        const ConfigNode* max = column_.table.find("max");
        if (!is_date(typed_column_.type())) {
            return;
        }
        if (min == nullptr && max != nullptr && max->value <= typed_column_.min->text) {
            column_.set_text("min", "0001-01-01");
        } else if (max == nullptr && min != nullptr && min->value >= typed_column_.max->text) {
            column_.set_text("max", "9999-12-31");
        }
    }

    void translate_values() {
        const ConfigNode* categories = field_.find("categories");
        const ConfigNode* allowed = constraints_.find("enum");
        if (allowed == nullptr && categories == nullptr) {
            return;
        }
        std::set<std::string> category_keys;
        if (categories != nullptr) {
            for (const ConfigNode& entry : categories->as_list()) {
                category_keys.insert(make_key(get_entry_value(entry)));
            }
        }
        std::vector<std::string> values;
        for (const ConfigNode& entry : (allowed != nullptr ? allowed : categories)->as_list()) {
            const ConfigNode& value = get_entry_value(entry);
            if (categories != nullptr && !category_keys.contains(make_key(value))) {
                value.fail(fmt::format("{} is in enum, but not among the field's categories",
                                       quote_text(value.value)));
            }
            values.push_back(cast_to_clean_form(value));
        }
        column_.set_list("values", values);
    }

    void translate_pattern(const std::optional<std::string>& format_expression) {
        const ConfigNode* declared = constraints_.find("pattern");
        if (declared == nullptr) {
            if (format_expression) {
                column_.set_text("pattern", *format_expression);
            }
            return;
        }
        ConfigNode& pattern = column_.set_text("pattern", declared->text());
        pattern.location = declared->location;
        try {
            pattern.attributes.push_back(translate_xsd_regex(declared->value));
        } catch (const std::invalid_argument& error) {
            reject_feature(*declared, fmt::format("a pattern with {}", error.what()));
        }
        if (format_expression) {
            pattern.attributes.push_back(*format_expression);
            pattern.value += " and " + *format_expression;
        }
    }

    const ConfigNode empty_;
    const ConfigNode& field_;
    const ConfigNode& constraints_;
    TableBuilder& column_;
    Column typed_column_;
};

void translate_missing_values(const ConfigNode& field, const ConfigNode& root,
                              TableBuilder& column) {
    const ConfigNode* list = field.find("missingValues");
    list = list != nullptr ? list : root.find("missingValues");
    if (list == nullptr) {
        return;
    }
    std::vector<std::string> values;
    for (const ConfigNode& entry : list->as_list()) {
        values.push_back(get_entry_value(entry).scalar());
    }
    const bool includes_empty = std::erase(values, "") > 0;
    ConfigNode& blank_values = column.set_list("blank_values", values);
    if (!includes_empty) {
        blank_values.attributes.emplace_back(attribute::empty_is_value);
    }
}

ConfigNode translate_field(const ConfigNode& field, const ConfigNode& root, bool may_be_absent) {
    TableBuilder column("field", field);
    const ConfigNode& name = field.get_required("name");
    column.copy("name", &name);
    const auto format_expression = translate_field_type(field, column);
    ConstraintTranslator(field, column).translate(format_expression);
    column.copy("description", field.find("description"));
    const ConfigNode* constraints = field.find("constraints");
    const ConfigNode* primary_key = root.find("primaryKey");
    const bool is_required =
        (constraints != nullptr && constraints->get_bool_or("required", false)) ||
        (primary_key != nullptr && std::ranges::contains(primary_key->texts(), name.value));
    if (!is_required) {
        column.set_bool(may_be_absent ? "optional" : "blank");
    }
    translate_missing_values(field, root, column);
    return column.table;
}

/// The standard allows names that differ only in case, and version 1 allows equal names.
void distinguish_similar_names(std::vector<ConfigNode>& columns) {
    std::map<std::string, std::size_t> folded_name_counts;
    std::map<std::string, std::vector<ConfigNode*>> columns_by_name;
    for (ConfigNode& column : columns) {
        ++folded_name_counts[fold_name(column.items.front().value)];
        columns_by_name[column.items.front().value].push_back(&column);
    }
    for (const auto& [name, namesakes] : columns_by_name) {
        for (std::size_t index = 0; index < namesakes.size(); ++index) {
            ConfigNode& column = *namesakes[index];
            if (folded_name_counts[fold_name(name)] > 1) {
                column.items.front().attributes.emplace_back(attribute::exact_name);
            }
            if (namesakes.size() > 1) {
                column.items.push_back({ConfigNode::Kind::number,
                                        "occurrence",
                                        std::to_string(index + 1),
                                        {},
                                        column.location});
            }
        }
    }
}

ConfigNode make_unique_rule(const ConfigNode& columns) {
    TableBuilder rule("rule", columns);
    rule.set_text("kind", "unique");
    rule.copy("columns", &columns);
    rule.set_bool("skip_blanks");
    return rule.table;
}

} // namespace

ConfigNode translate_table_schema(std::string_view text, const std::string& path) {
    const ConfigNode root = parse_json(text, path);
    if (const ConfigNode* foreign_keys = root.find("foreignKeys");
        foreign_keys != nullptr && !foreign_keys->as_list().empty()) {
        reject_feature(*foreign_keys, "foreignKeys (a TOML schema has lookup for this)");
    }
    enum Match : std::uint8_t { exact, equal, subset, superset, partial };
    const ConfigNode* declared_match = root.find("fieldsMatch");
    const auto match =
        declared_match != nullptr
            ? declared_match->as_choice({"exact", "equal", "subset", "superset", "partial"})
            : std::size_t{exact};

    TableBuilder file("file", root);
    file.set_text("extra_columns", match == subset || match == partial ? "ignore" : "reject");
    ConfigNode columns{.kind = ConfigNode::Kind::list, .key = "column", .location = root.location};
    for (const ConfigNode& field : root.get_required("fields").as_nonempty_list()) {
        columns.items.push_back(
            translate_field(field, root, match == superset || match == partial));
    }
    distinguish_similar_names(columns.items);
    ConfigNode rules{.kind = ConfigNode::Kind::list, .key = "rule", .location = root.location};
    if (const ConfigNode* primary_key = root.find("primaryKey");
        primary_key != nullptr && !primary_key->as_list().empty()) {
        rules.items.push_back(make_unique_rule(*primary_key));
    }
    if (const ConfigNode* unique_keys = root.find("uniqueKeys")) {
        for (const ConfigNode& key : unique_keys->as_list()) {
            rules.items.push_back(make_unique_rule(key));
        }
    }
    return {.key = "schema",
            .items = {file.table, std::move(columns), std::move(rules)},
            .location = root.location};
}

} // namespace rowcall

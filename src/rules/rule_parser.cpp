#include "rules/rule_parser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

RuleCondition parse_condition(const Schema& schema, const ConfigNode& when) {
    when.reject_unknown_keys({"column", "is", "is_not", "blank"}, "when");
    RuleCondition condition{.column = schema.get_column_index(when.get_required("column"))};
    const Column& column = schema.columns[condition.column];
    if (when.items.size() != 2) {
        when.fail("when needs exactly one of is, is_not and blank");
    }
    if (const ConfigNode* blank = when.find("blank")) {
        condition.tests_blank = true;
        condition.is_negated = !blank->as_bool();
        condition.label =
            fmt::format(" when {} is {}blank", column.name, condition.is_negated ? "not " : "");
        return condition;
    }
    condition.is_negated = when.find("is_not") != nullptr;
    if (!condition.is_negated && !column.is_closed() && column.type() != Type::boolean) {
        when.fail(fmt::format(
            "when with is needs a column that is boolean or declares values or lookup, and {} does "
            "not. Otherwise a marker that changes would disable the rule. is_not and blank suit "
            "any column",
            quote_text(column.name)));
    }
    std::vector<std::string> texts;
    for (const ConfigNode& marker :
         when.get_required(condition.is_negated ? "is_not" : "is").as_nonempty_list()) {
        texts.push_back(marker.scalar());
        condition.markers.push_back(
            {make_marker_keys(column, marker).front(), marker.value, marker.location});
    }
    condition.label = fmt::format(" when {} is {}{}", column.name,
                                  condition.is_negated ? "not " : "", join_list(texts, "or"));
    return condition;
}

ColumnIndex resolve_column(const Schema& schema, const ConfigNode& name, ColumnKind kind) {
    const ColumnIndex index = schema.get_column_index(name);
    const Type type = schema.columns[index].type();
    if ((kind == ColumnKind::number && !is_number(type)) ||
        (kind == ColumnKind::integer_or_text && type != Type::integer && type != Type::text)) {
        name.fail(fmt::format("{} needs a column of {}, and {} is {}", name.key,
                              kind == ColumnKind::number ? "numbers" : "integers or text",
                              quote_text(name.value), get_name(type)));
    }
    return index;
}

std::vector<ColumnIndex> resolve_columns(const Schema& schema, std::span<const ConfigNode> names,
                                         ColumnKind kind) {
    std::vector<ColumnIndex> columns;
    for (const ConfigNode& name : names) {
        const ColumnIndex column = resolve_column(schema, name, kind);
        if (std::ranges::contains(columns, column)) {
            name.fail(fmt::format("{} names {} twice", name.key, quote_text(name.value)));
        }
        columns.push_back(column);
    }
    return columns;
}

} // namespace

RuleSpec RuleParser::parse_common_keys(std::initializer_list<std::string_view> own_keys) const {
    RuleSpec spec{.kind = node.get_required("kind").value, .location = node.location};
    std::vector<std::string_view> keys = own_keys;
    keys.insert(keys.end(), {"kind", "severity", "when"});
    node.reject_unknown_keys(keys, fmt::format("a {} rule", spec.kind));
    if (const ConfigNode* severity = node.find("severity")) {
        spec.severity = static_cast<Severity>(severity->as_choice({"error", "warning"}));
    }
    if (const ConfigNode* when = node.find("when")) {
        spec.when = parse_condition(schema, *when);
    }
    spec.group_columns = get_optional_columns("per");
    return spec;
}

void RuleParser::reject_grouping_by(std::span<const ColumnIndex> columns) const {
    for (const ColumnIndex column : get_optional_columns("per")) {
        if (std::ranges::contains(columns, column)) {
            node.get_required("per").fail(
                fmt::format("per cannot name {}, whose values the rule compares within each group",
                            quote_text(schema.columns[column].name)));
        }
    }
}

void RuleParser::group_by_currency(std::span<const ColumnIndex> amounts, RuleSpec& spec) const {
    for (const ColumnIndex amount : amounts) {
        if (const std::optional<ColumnIndex> currency = schema.columns[amount].currency) {
            spec.currency_column = currency;
            if (!std::ranges::contains(spec.group_columns, *currency)) {
                spec.group_columns.push_back(*currency);
            }
        }
    }
}

ColumnIndex RuleParser::get_column(std::string_view key, ColumnKind kind) const {
    return resolve_column(schema, node.get_required(key), kind);
}

std::vector<ColumnIndex> RuleParser::get_columns(std::string_view key, ColumnKind kind) const {
    return resolve_columns(schema, node.get_required(key).as_nonempty_list(), kind);
}

std::vector<ColumnIndex> RuleParser::get_optional_columns(std::string_view key,
                                                          ColumnKind kind) const {
    const ConfigNode* names = node.find(key);
    return names != nullptr ? resolve_columns(schema, names->as_list(), kind)
                            : std::vector<ColumnIndex>();
}

} // namespace rowcall

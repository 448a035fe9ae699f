#include "loader/table_schema/field_type.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

struct Directive {
    std::string_view name;    ///< of strptime
    std::string_view letters; ///< of a rowcall format
    bool is_numeric = true;
};

const Directive* find_directive(std::string_view text) {
    static constexpr Directive directives[] = {
        {"%Y", "yyyy"},     {"%y", "yy"},         {"%m", "m"},           {"%d", "d"},
        {"%H", "H"},        {"%I", "H"},          {"%M", "MM"},          {"%S", "SS"},
        {"%f", "f"},        {"%b", "mmm", false}, {"%B", "mmmm", false}, {"%p", "AM", false},
        {"%z", "Z", false}, {"%%", "%", false}};
    const auto* found = std::ranges::find(directives, text.substr(0, 2), &Directive::name);
    return found != std::end(directives) ? found : nullptr;
}

std::string quote_format_literal(std::string_view literal) {
    std::string text;
    for (const char c : literal) {
        text.append(c == '\'' ? 2 : 1, c);
    }
    return literal.find_first_of("ymdHMSfAZ*") != std::string_view::npos ? "'" + text + "'" : text;
}

void translate_strptime_format(const ConfigNode& node, TableBuilder& column) {
    std::string_view rest = node.text();
    consume_prefix(rest, "fmt:");
    ConfigNode& format = column.set_text("format", "");
    format.attributes.emplace_back(attribute::partial_date);
    for (bool follows_number = false; !rest.empty();) {
        const Directive* directive = find_directive(rest);
        if (directive == nullptr && rest.starts_with('%')) {
            reject_feature(node, fmt::format("{} in a format", rest.substr(0, 2)));
        }
        const std::string_view part = rest.substr(0, directive != nullptr ? 2 : rest.find('%'));
        rest.remove_prefix(part.size());
        format.value += directive != nullptr ? directive->letters : quote_format_literal(part);
        // Adjacent numbers are unambiguous only with two digits each.
        const Directive* next = find_directive(rest);
        if ((part == "%m" || part == "%d" || part == "%H" || part == "%I") &&
            (follows_number || (next != nullptr && next->is_numeric))) {
            format.value += directive->letters;
        }
        if (part == "%I") {
            format.attributes.emplace_back(attribute::twelve_hour_clock);
        }
        follows_number = directive != nullptr && directive->is_numeric;
    }
}

std::optional<std::string> find_format_expression(std::string_view type, std::string_view format) {
    static constexpr std::tuple<std::string_view, std::string_view, std::string_view> shapes[] = {
        {"string", "uuid", R"([[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})"},
        {"string", "email", R"([^@\s]+@[^@\s.]+(\.[^@\s.]+)+)"},
        {"string", "uri", R"([A-Za-z][A-Za-z0-9+.-]*:\S+)"},
        {"string", "binary", R"(([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)"},
        {"year", "default", R"(\d{4})"}};
    for (const auto& [shape_type, shape_format, expression] : shapes) {
        if (shape_type == type && shape_format == format) {
            return std::string(expression);
        }
    }
    return std::nullopt;
}

void translate_type_options(const ConfigNode& field, std::string_view type, TableBuilder& column) {
    if (type == "number" || type == "integer") {
        column.copy("decimal", field.find("decimalChar"));
        column.copy("grouping", field.find("groupChar"));
        if (!field.get_bool_or("bareNumber", true)) {
            reject_feature(field, "bareNumber: false");
        }
    }
    if (type == "string" || type == "any") {
        column.set_bool("trim", false).attributes.emplace_back(attribute::keep_padding);
    }
    if (type == "number") {
        column.set_bool("exponent");
    } else if (type == "any") {
        column.set_bool("raw");
    } else if (type == "boolean") {
        using Words = std::vector<std::string>;
        const ConfigNode* true_values = field.find("trueValues");
        const ConfigNode* false_values = field.find("falseValues");
        column.set_list("true_values",
                        true_values != nullptr ? true_values->texts() : Words{"true", "1"});
        column.set_list("false_values",
                        false_values != nullptr ? false_values->texts() : Words{"false", "0"});
    }
}

} // namespace

std::optional<std::string> translate_field_type(const ConfigNode& field, TableBuilder& column) {
    static constexpr std::pair<std::string_view, std::string_view> types[] = {
        {"string", "text"},       {"any", "text"},        {"number", "decimal"},
        {"integer", "integer"},   {"boolean", "boolean"}, {"date", "date"},
        {"datetime", "datetime"}, {"time", "time"},       {"yearmonth", "year-month"},
        {"year", "integer"}};
    const ConfigNode* declared_type = field.find("type");
    const std::string type = declared_type != nullptr ? declared_type->text() : "any";
    const auto* found =
        std::ranges::find(types, type, [](const auto& entry) { return entry.first; });
    if (found == std::end(types)) {
        reject_feature(field, "the type " + quote_text(type));
    }
    column.set_text("type", std::string(found->second));
    translate_type_options(field, type, column);

    const ConfigNode* declared_format = field.find("format");
    const std::string format = declared_format != nullptr ? declared_format->text() : "default";
    auto expression = find_format_expression(type, format);
    if (!expression && format != "default") {
        if (format == "any" || (!type.starts_with("date") && type != "time")) {
            reject_feature(field, fmt::format("the format {} of a {}", quote_text(format), type));
        }
        translate_strptime_format(*declared_format, column);
    }
    return expression;
}

} // namespace rowcall

#include "loader/output_mapping.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "loader/schema_loader.hpp"
#include "schema/write_obstacle.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

using SourceKind = ColumnSource::Kind;

/// Returns the name in `text` if all of `text` is one `[name]`, which may contain brackets.
std::optional<std::string_view> parse_column_reference(std::string_view text) {
    int depth = 0;
    for (std::size_t index = 0; text.starts_with('[') && index < text.size(); ++index) {
        depth += text[index] == '[' ? 1 : (text[index] == ']' ? -1 : 0);
        if (depth == 0) {
            return index + 1 == text.size() ? std::optional(text.substr(1, index - 1))
                                            : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Parses `'text'`, in which `''` is an apostrophe.
std::string parse_quoted_text(const ConfigNode& node, std::string_view rest) {
    std::string text;
    for (rest.remove_prefix(1); rest != "'"; rest.remove_prefix(rest.starts_with('\'') ? 2 : 1)) {
        if (rest.empty() || (rest.starts_with('\'') && !rest.starts_with("''"))) {
            node.fail(
                fmt::format("{} must be one text in apostrophes. Write an apostrophe in it twice",
                            quote_text(node.value)));
        }
        text += rest.front();
    }
    return text;
}

/// Whether a value of `source` can be written to `destination` without a guess.
bool is_convertible(Type source, Type destination) {
    return source == destination || destination == Type::text ||
           (is_number(source) && is_number(destination)) ||
           (is_date(source) && is_date(destination)) ||
           (source == Type::text && destination == Type::integer); // a code, copied as it is
}

class OutputMappingLoader {
public:
    OutputMappingLoader(const ConfigNode& table, const Schema& source, OutputMapping& mapping)
        : table_(table),
          source_(source),
          destination_(mapping.destination),
          sources_(mapping.sources) {
        sources_.resize(destination_.columns.size());
    }

    void read_declared_sources(const ConfigNode& columns) {
        if (columns.kind != ConfigNode::Kind::table) {
            columns.fail(R"(columns must be a table of keys, such as amount = "[net] + [tax]")");
        }
        for (const ConfigNode& node : columns.items) {
            const ColumnIndex index = destination_.get_column_index(node.key, node);
            if (sources_[index].kind != SourceKind::none) {
                node.fail(fmt::format("the column {} has two sources", quote_text(node.key)));
            }
            sources_[index] = read_source(node, destination_.columns[index]);
        }
    }

    /// Gives each remaining column its namesake in the source, or the sign of its amount.
    void add_implied_sources() {
        for (ColumnIndex index = 0; index < sources_.size(); ++index) {
            const Column& column = destination_.columns[index];
            const auto is_namesake = [folded_name = fold_name(column.name)](const Column& other) {
                return fold_name(other.name) == folded_name;
            };
            if (sources_[index].kind == SourceKind::none &&
                std::ranges::any_of(source_.columns, is_namesake)) {
                sources_[index] = make_column_source(table_, column.name, column);
            }
        }
        for (ColumnIndex index = 0; index < sources_.size(); ++index) {
            const auto& sign = destination_.columns[index].sign;
            if (sign && sources_[index].kind != SourceKind::none &&
                sources_[sign->column].kind == SourceKind::none) {
                sources_[sign->column] = make_marker_source(index, *sign);
            }
        }
    }

    void require_sources() const {
        std::vector<std::string> names;
        for (ColumnIndex index = 0; index < sources_.size(); ++index) {
            const Column& column = destination_.columns[index];
            if (sources_[index].kind == SourceKind::none && !column.may_be_blank()) {
                names.push_back(quote_text(column.name));
            }
        }
        if (!names.empty()) {
            table_.fail(fmt::format(
                R"({} requires {}, with no source. Under [output.columns], add a line such as {} = "[column]" or {} = "'text'")",
                escape_for_display(destination_.path), join_list(names, "and"), names.front(),
                names.front()));
        }
    }

private:
    void require_convertible(const ConfigNode& node, std::string_view label, Type type,
                             const Column& column) const {
        if (!is_convertible(type, column.type())) {
            node.fail(
                fmt::format("the destination column {} has the type {}, and its source {} has "
                            "the type {}. Declare the source's type, or map another source",
                            quote_text(column.name), get_name(column.type()),
                            escape_for_display(label), get_name(type)));
        }
    }

    ColumnSource make_column_source(const ConfigNode& node, std::string_view name,
                                    const Column& column) const {
        const ColumnIndex index = source_.get_column_index(name, node);
        const std::string label = fmt::format("[{}]", source_.columns[index].name);
        require_convertible(node, label, source_.columns[index].type(), column);
        return {.kind = SourceKind::column, .label = label, .column = index};
    }

    static ColumnSource make_constant_source(const ConfigNode& node, const Column& column) {
        ColumnSource source{.kind = SourceKind::constant,
                            .label = node.value,
                            .constant_text = parse_quoted_text(node, trim(node.value))};
        if (has_control_character(source.constant_text)) {
            node.fail("the text contains a control character");
        }
        if (column.type() != Type::text && !source.constant_text.empty()) {
            const auto key = make_declared_key(source.constant_text, column.format);
            if (!key) {
                node.fail(fmt::format("{} is not of the destination column's type, {}",
                                      escape_for_display(node.value), get_name(column.type())));
            }
            std::string_view rest = *key;
            if (column.type() !=
                Type::datetime) { // its key lacks the offset, so it stays as written
                source.constant_number = consume_key_part(rest).number;
            }
        }
        return source;
    }

    ColumnSource read_source(const ConfigNode& node, const Column& column) const {
        const std::string_view text = trim(node.text());
        if (text.starts_with('\'')) {
            return make_constant_source(node, column);
        }
        if (const auto name = parse_column_reference(text)) {
            return make_column_source(node, *name, column);
        }
        if (!text.contains('[') && !parse_plain_number(text)) {
            node.fail(fmt::format(R"(write a column as "[{0}]", or a fixed text as "'{0}'")",
                                  escape_for_display(text)));
        }
        ColumnSource source{.kind = SourceKind::expression,
                            .label = std::string(text),
                            .expression = Expression(node, source_)};
        const auto is_datetime = [&](ColumnIndex index) {
            return source_.columns[index].type() == Type::datetime;
        };
        if (source.expression->unit() == Expression::Unit::span ||
            std::ranges::any_of(source.expression->columns(), is_datetime)) {
            node.fail("an expression here must give a number or a date, and cannot use a datetime");
        }
        const bool is_number_result = source.expression->unit() == Expression::Unit::number;
        require_convertible(node, text, is_number_result ? Type::decimal : Type::date, column);
        return source;
    }

    /// Uses the first of the marker's `values` for each sign.
    ColumnSource make_marker_source(ColumnIndex amount_index, const Sign& sign) const {
        const Column& marker = destination_.columns[sign.column];
        const auto find_marker = [&](bool is_negative) {
            const auto found =
                std::ranges::find(marker.values, is_negative, [&](const auto& value) {
                    return std::ranges::contains(
                        sign.negative_keys, make_declared_key(value, marker.format).value_or(""));
                });
            return found != marker.values.end() ? *found : std::string();
        };
        return {.kind = SourceKind::sign_marker,
                .column = amount_index,
                .positive_marker = find_marker(false),
                .negative_marker = find_marker(true)};
    }

    const ConfigNode& table_;
    const Schema& source_;
    const Schema& destination_;
    std::vector<ColumnSource>& sources_;
};

/// Marks the columns of the `one-of` rules in `root`, the tree of the destination.
void mark_one_of_columns(const ConfigNode& root, OutputMapping& mapping) {
    const ConfigNode* rules = root.find("rule");
    for (const ConfigNode& rule :
         rules != nullptr ? rules->as_list() : std::span<const ConfigNode>()) {
        if (rule.get_required("kind").value == "one-of") {
            for (const ConfigNode& name : rule.get_required("columns").as_list()) {
                const ColumnIndex index = mapping.destination.get_column_index(name);
                mapping.sources[index].writes_zero_as_blank =
                    mapping.destination.columns[index].may_be_blank();
            }
        }
    }
}

/// Adapts the destination's schema to the check of converted rows.
void prepare_destination(OutputMapping& mapping) {
    Schema& destination = mapping.destination;
    for (ColumnIndex index = 0; index < destination.columns.size(); ++index) {
        // A blank cell would take the value above it, which the source does not say.
        Column& column = destination.columns[index];
        if (std::exchange(column.fill_down, false) &&
            mapping.sources[index].kind != SourceKind::none) {
            column.blank = column.optional = false;
        }
    }
    for (RuleSpec& rule : destination.rules) {
        rule.label = fmt::format("output as {}: {}", destination.path, rule.label);
    }
}

} // namespace

OutputMapping load_output_mapping(const ConfigNode& table, const Schema& source,
                                  const InputResolver& resolver) {
    table.reject_unknown_keys({"schema", "columns"}, "[output]");
    const ConfigNode& name = table.get_required("schema");
    const SchemaSource destination_source = find_schema_source(name, source.path, resolver);
    SchemaDocument document = parse_schema_document(destination_source, resolver);
    OutputMapping mapping{.destination = build_schema(document.root, destination_source.path)};
    mapping.destination.sources = std::move(document.sources);
    if (const auto obstacle = find_write_obstacle(mapping.destination)) {
        name.fail(fmt::format("rowcall cannot write the form of {}: it has {}",
                              escape_for_display(name.value), *obstacle));
    }
    OutputMappingLoader loader(table, source, mapping);
    if (const ConfigNode* columns = table.find("columns")) {
        loader.read_declared_sources(*columns);
    }
    loader.add_implied_sources();
    loader.require_sources();
    mark_one_of_columns(document.root, mapping);
    prepare_destination(mapping);
    return mapping;
}

} // namespace rowcall

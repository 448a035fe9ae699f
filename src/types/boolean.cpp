#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "types/column.hpp"

namespace rowcall {
namespace {

class BooleanType : public ValueType {
    std::vector<std::string_view> keys() const override { return {"true_values", "false_values"}; }

    void read_keys(const ColumnConfig& settings, Column& column) const override {
        ValueFormat& format = column.format;
        for (const auto& [key, words] : {std::pair{"true_values", &format.true_values},
                                         {"false_values", &format.false_values}}) {
            if (const ConfigNode* list = settings.table.find(key)) {
                words->clear();
                std::ranges::transform(list->as_nonempty_list(), std::back_inserter(*words),
                                       &ConfigNode::scalar);
            }
        }
        for (const std::string& word : format.true_values) {
            if (std::ranges::contains(format.false_values, fold_name(word), fold_name)) {
                settings.table.fail(
                    fmt::format("{} is among both true_values and false_values", quote_text(word)));
            }
        }
    }

    std::optional<Value> read(Cell cell, const ValueFormat& format) const override {
        if (cell.kind == CellKind::boolean) {
            return Value{{cell.text == "TRUE" ? 1 : 0}};
        }
        const auto is_cell = [&](const std::string& word) {
            return equal_ignoring_ascii_case(word, cell.text) ||
                   (!is_ascii(word) && fold_name(word) == fold_name(cell.text));
        };
        if (std::ranges::any_of(format.true_values, is_cell)) {
            return Value{{1}};
        }
        return std::ranges::any_of(format.false_values, is_cell) ? std::optional(Value{})
                                                                 : std::nullopt;
    }

    FindingCode get_parse_error_code() const override { return FindingCode::bad_boolean; }

    std::string format_canonical(const Decimal& number,
                                 const ValueFormat& /*format*/) const override {
        return number.units != 0 ? "true" : "false";
    }

    std::string describe(const Column& column) const override {
        std::vector<std::string> words = column.format.true_values;
        words.append_range(column.format.false_values);
        return join_list(words, "or");
    }

    std::string sample(const Column& column) const override {
        return column.format.true_values.front();
    }
};

} // namespace

const ValueType& get_boolean_type() {
    static const BooleanType type;
    return type;
}

} // namespace rowcall

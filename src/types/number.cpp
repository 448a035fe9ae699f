#include "types/number.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "types/column.hpp"
#include "value/cell_number.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

constexpr int max_scale = 28;

std::string read_mark(const ConfigNode& mark) {
    const std::string& text = mark.text();
    if (count_characters(text) != 1 || is_digit(text.front()) || text == "-" || text == "+" ||
        (mark.key == "decimal" && trim(text).empty())) {
        mark.fail(fmt::format("{} must be one character, such as \".\" or \",\"", mark.key));
    }
    return text;
}

std::vector<std::string> read_symbols(const ConfigNode& list, const NumberFormat& format) {
    std::vector<std::string> symbols = list.texts();
    for (const std::string& symbol : symbols) {
        if (symbol.empty() || symbol.find_first_of("0123456789+-()") != std::string::npos ||
            symbol == format.decimal || symbol == format.grouping) {
            list.fail(fmt::format("the symbol {} could be taken for part of a number",
                                  quote_text(symbol)));
        }
    }
    std::ranges::stable_sort(symbols, std::greater(), &std::string::size);
    return symbols;
}

NumberFormat read_number_format(const ColumnConfig& settings, Type type) {
    const ConfigNode& table = settings.table;
    NumberFormat format;
    const ConfigNode* decimal = settings.find_inherited("decimal");
    if (decimal != nullptr) {
        format.decimal = read_mark(*decimal);
    }
    if (const ConfigNode* grouping = settings.find_inherited("grouping");
        grouping != nullptr && !grouping->text().empty()) {
        format.grouping = read_mark(*grouping);
        if (format.grouping == format.decimal && (type != Type::integer || decimal != nullptr)) {
            grouping->fail(
                fmt::format("grouping and decimal are both {}; declare another decimal mark",
                            quote_text(format.decimal)));
        }
    }
    if (const ConfigNode* sizes = table.find("group_sizes")) {
        format.indian_groups = sizes->as_choice({"threes", "indian"}) == 1;
        if (format.grouping.empty()) {
            sizes->fail("group_sizes needs grouping, the mark between the groups");
        }
    }
    if (const ConfigNode* negative = settings.find_inherited("negative")) {
        format.negative = read_negatives(*negative);
    }
    if (const ConfigNode* sign = table.find("sign");
        sign != nullptr && !sign->get_bool_or("allow_signed", false)) {
        if (const ConfigNode* negative = table.find("negative")) {
            negative->fail(
                "with sign, the cell has no sign of its own, so negative does not apply");
        }
        format.negative = {};
    }
    if (const ConfigNode* symbols = settings.find_inherited("symbol")) {
        format.symbols = read_symbols(*symbols, format);
    }
    if (const ConfigNode* scale = table.find("scale")) {
        format.scale = scale->as_integer(0, max_scale);
    } else if (type != Type::decimal) {
        format.scale = type == Type::money ? 2 : 0;
    }
    format.exponent = table.get_bool_or("exponent", false);
    return format;
}

std::optional<Decimal> read_number(const Cell& cell, const NumberFormat& format) {
    if (cell.kind == CellKind::number) {
        const auto number = read_number_cell(cell, format);
        return number ? std::optional(*number) : std::nullopt;
    }
    return cell.kind == CellKind::text || cell.kind == CellKind::stray_quote
               ? parse_number(cell.text, format)
               : std::nullopt;
}

Decimal sample_number(const Column& column) {
    const int decimals = std::min(column.format.number.scale.value_or(2), 2);
    return round_decimal({123'456, 2}, decimals);
}

class NumberType : public ValueType {
public:
    explicit NumberType(Type type) : type_(type) {}

private:
    std::vector<std::string_view> keys() const override {
        std::vector<std::string_view> keys = {"decimal", "grouping", "group_sizes", "negative",
                                              "symbol",  "sign",     "min",         "max"};
        if (is_amount(type_)) {
            keys.insert(keys.end(), {"scale", "currency"});
        }
        if (type_ == Type::decimal) {
            keys.emplace_back("exponent");
        }
        return keys;
    }

    void read_keys(const ColumnConfig& settings, Column& column) const override {
        column.format.number = read_number_format(settings, type_);
        for (const auto& [key, bound] : {std::pair{"min", &column.min}, {"max", &column.max}}) {
            if (const ConfigNode* node = settings.table.find(key)) {
                *bound = Bound{.value = node->amount(), .text = node->scalar()};
            }
        }
    }

    std::optional<Value> read(Cell cell, const ValueFormat& format) const override {
        auto number = read_number(cell, format.number);
        if (!number) {
            return std::nullopt;
        }
        if (type_ == Type::money) {
            number = number->widen(format.number.scale.value_or(0));
            if (number->overflowed() || number->abs().units >= powers_of_ten[max_digits]) {
                return std::nullopt;
            }
        }
        return Value{*number};
    }

    FindingCode get_parse_error_code() const override { return FindingCode::bad_number; }

    std::string format_canonical(const Decimal& number, const ValueFormat& format) const override {
        return (type_ == Type::money ? number.widen(format.number.scale.value_or(0)) : number)
            .to_string();
    }

    std::string describe(const Column& column) const override {
        const NumberFormat& format = column.format.number;
        if (type_ == Type::integer) {
            return "a whole number";
        }
        std::string text = fmt::format(
            "{} like {}", type_ == Type::money ? "an amount" : "a number", sample(column));
        if (!column.is_unsigned() && !format.negative.minus) {
            text += " or " + format_number(-sample_number(column), format);
        }
        if (column.is_unsigned()) {
            text += ", without a sign";
        }
        return format.scale
                   ? fmt::format("{}, with at most {}", text,
                                 format_count(static_cast<std::uint64_t>(*format.scale), "decimal"))
                   : text;
    }

    std::string sample(const Column& column) const override {
        return format_number(sample_number(column), column.format.number);
    }

    Type type_;
};

} // namespace

Negatives read_negatives(const ConfigNode& list) {
    std::vector<std::string_view> names;
    std::ranges::transform(negative_names, std::back_inserter(names), &NegativeName::name);
    Negatives negatives;
    for (const ConfigNode& name : list.as_nonempty_list()) {
        negatives.*negative_names[name.as_choice(names)].flag = true;
    }
    if (negatives.dr && negatives.cr) {
        list.fail("negative cannot have both dr and cr: each is the reverse of the other");
    }
    return negatives;
}

const ValueType& get_integer_type() {
    static const NumberType type(Type::integer);
    return type;
}

const ValueType& get_decimal_type() {
    static const NumberType type(Type::decimal);
    return type;
}

const ValueType& get_money_type() {
    static const NumberType type(Type::money);
    return type;
}

} // namespace rowcall

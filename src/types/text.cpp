#include "types/text.hpp"

#include <climits>

#include "types/column.hpp"

namespace rowcall {
namespace {

/// Text is kept as it is, so it is never read as a Value.
class TextType : public ValueType {
    std::vector<std::string_view> keys() const override {
        return {"min_length", "max_length", "multiline", "raw", "allow"};
    }

    void read_keys(const ColumnConfig& settings, Column& column) const override {
        const ConfigNode& table = settings.table;
        for (const auto& [key, length] :
             {std::pair{"min_length", &column.min_length}, {"max_length", &column.max_length}}) {
            if (const ConfigNode* node = table.find(key)) {
                *length = static_cast<std::size_t>(node->as_integer(0, INT_MAX));
            }
        }
        if (column.max_length && column.min_length > column.max_length) {
            table.fail("min_length is above max_length");
        }
        if (const ConfigNode* multiline = settings.find_inherited("multiline")) {
            column.multiline = multiline->as_bool();
        }
        column.raw = table.get_bool_or("raw", false);
        if (const ConfigNode* allow = settings.find_inherited("allow")) {
            column.allowed_codes = read_allowed_codes(*allow);
        }
    }

    std::optional<Value> read(Cell /*cell*/, const ValueFormat& /*format*/) const override {
        return std::nullopt;
    }
    FindingCode get_parse_error_code() const override { return FindingCode::bad_identifier; }
    std::string format_canonical(const Decimal& number,
                                 const ValueFormat& /*format*/) const override {
        return number.to_string();
    }

    std::string describe(const Column& column) const override {
        const TextValidator* validator = column.format.validator;
        return std::string(validator != nullptr ? validator->description : "text");
    }
    std::string sample(const Column& column) const override {
        const TextValidator* validator = column.format.validator;
        return std::string(validator != nullptr ? validator->sample : invented_text);
    }
};

} // namespace

std::vector<FindingCode> read_allowed_codes(const ConfigNode& list) {
    constexpr FindingCode codes[] = {FindingCode::formula_text, FindingCode::spreadsheet_error,
                                     FindingCode::mangled_id, FindingCode::control_character,
                                     FindingCode::garbled_text};
    std::vector<FindingCode> allowed_codes;
    for (const ConfigNode& name : list.as_list()) {
        allowed_codes.push_back(
            codes[name.as_choice({"formula-text", "spreadsheet-error", "mangled-id",
                                  "control-character", "garbled-text"})]);
    }
    return allowed_codes;
}

const ValueType& get_text_type() {
    static const TextType type;
    return type;
}

} // namespace rowcall

#include <fmt/format.h>

#include "support/case.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

/// Turns a case's rows into sheet XML, with shared strings as spreadsheets write them.
class SheetBuilder {
public:
    std::string rows_xml(const ConfigNode& rows) {
        std::string xml;
        std::uint64_t number = 0;
        for (const ConfigNode& row : rows.items) {
            xml += fmt::format(R"(<row r="{}">)", ++number);
            for (std::size_t field = 0; field < row.items.size(); ++field) {
                const ConfigNode& cell = row.items[field];
                if (cell.kind != ConfigNode::Kind::text || !cell.value.empty()) {
                    xml +=
                        fmt::format(R"(<c r="{}"{}</c>)",
                                    Finding{.row = number, .field = field}.cell(), rest_of(cell));
                }
            }
            xml += "</row>";
        }
        return xml;
    }

    const std::string& strings_xml() const { return strings_; }
    const std::string& get_styles_xml() const { return style_parts_.at("xl/styles.xml"); }

private:
    /// What follows the cell's reference.
    std::string rest_of(const ConfigNode& cell) {
        if (cell.kind == ConfigNode::Kind::text) {
            strings_ +=
                fmt::format(R"(<si><t xml:space="preserve">{}</t></si>)", as_xml_text(cell.value));
            return fmt::format(R"( t="s"><v>{}</v>)", string_count_++);
        }
        if (cell.kind == ConfigNode::Kind::flag) {
            return fmt::format(R"( t="b"><v>{:d}</v>)", cell.as_bool());
        }
        if (cell.kind == ConfigNode::Kind::number) {
            return fmt::format("><v>{}</v>", cell.value);
        }
        cell.reject_unknown_keys({"serial", "error", "formula", "value", "style", "format"},
                                 "a cell");
        if (const ConfigNode* serial = cell.find("serial")) {
            return fmt::format(R"( s="1"><v>{}</v>)", serial->value);
        }
        if (const ConfigNode* error = cell.find("error")) {
            return fmt::format(R"( t="e"><v>{}</v>)", error->value);
        }
        std::string style;
        if (const ConfigNode* format = cell.find("format")) {
            style = fmt::format(R"( s="{}")", add_number_format(style_parts_, format->value));
        }
        const auto part = [&](std::string_view key, fmt::format_string<std::string> frame) {
            const ConfigNode* found = cell.find(key);
            return found != nullptr ? fmt::format(frame, as_xml_text(found->value)) : "";
        };
        return style + part("style", R"( s="{}")") + ">" + part("formula", "<f>{}</f>") +
               part("value", "<v>{}</v>");
    }

    std::string strings_;
    std::map<std::string, std::string> style_parts_ = make_workbook_parts({});
    int string_count_ = 0;
};

} // namespace

std::string make_case_workbook(const ConfigNode& test) {
    SheetBuilder maker;
    Sheets sheets;
    for (const ConfigNode& sheet : get_items(test, "sheets")) {
        sheets.emplace_back(
            sheet.key, sheet.kind == ConfigNode::Kind::text ? sheet.value : maker.rows_xml(sheet));
    }
    std::map<std::string, std::string> parts;
    if (!sheets.empty()) {
        parts = make_workbook_parts(sheets);
        parts["xl/styles.xml"] = maker.get_styles_xml();
        std::string& strings = parts["xl/sharedStrings.xml"];
        strings.insert(strings.rfind('<'), maker.strings_xml());
    }
    for (const ConfigNode& part : get_items(test, "parts")) {
        parts[part.key] = part.text();
    }
    for (const ConfigNode& edit : get_items(test, "edits")) {
        const std::vector<std::string> texts = edit.texts();
        const auto unedited = parts;
        for (auto& [name, content] : parts) {
            content = replace_all(content, texts.at(0), texts.at(1));
        }
        if (parts == unedited) {
            edit.fail("this edit changes nothing");
        }
    }
    return make_zip(parts);
}

} // namespace rowcall::test

#include "input/xlsx/workbook.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "input/xlsx/cell_reference.hpp"
#include "input/xlsx/stored_cell.hpp"
#include "input/xlsx/xml.hpp"
#include "table/limits.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

std::optional<std::string> find_part(const Relationships& relationships, std::string_view kind) {
    const auto found = std::ranges::find_if(
        relationships, [&](const auto& relationship) { return relationship.second.kind == kind; });
    return found == relationships.end() ? std::nullopt : std::optional(found->second.part);
}

std::string describe_other_archive(const Package& package) {
    if (package.has_part("content.xml")) {
        return "This is an OpenDocument file (.ods). Open it, and save it as .xlsx.";
    }
    if (package.has_part("xl/workbook.bin")) {
        return "This is a binary Excel workbook (.xlsb). Open it, and save it as .xlsx.";
    }
    if (package.has_part("[Content_Types].xml")) {
        return "This is an Office document, but not a workbook.";
    }
    const auto names =
        package.archive().entries() | std::views::values |
        std::views::transform([](const auto& entry) { return quote_text(entry.name); }) |
        std::ranges::to<std::vector>();
    return fmt::format(
        "This is a zip archive with {}. Unpack it, and check each table in it: only a single "
        "table, "
        "packed once, is read directly.",
        names.empty() ? "no file" : join_list(names, "and"));
}

/// Whether `row` has a formula with a stored result other than 0.
bool has_calculated_formula(pugi::xml_node row) {
    return std::ranges::any_of(row.children(), [](pugi::xml_node element) {
        const StoredCell cell(element);
        return !cell.formula.empty() && !trim(cell.value.value()).empty() && !cell.has_zero_value();
    });
}

} // namespace

Workbook::Workbook(InputPtr input) : package_(std::move(input)) {
    const std::string main_part =
        find_part(package_.read_relationships(""), "officeDocument").value_or("xl/workbook.xml");
    const pugi::xml_document document = package_.has_part(main_part) && !main_part.ends_with(".bin")
                                            ? package_.parse_part(main_part)
                                            : pugi::xml_document();
    const pugi::xml_node root = xml::find_child(document, "workbook");
    if (root.empty()) {
        throw FatalInputError(FindingCode::not_a_table, describe_other_archive(package_));
    }
    from_1904_ = xml::is_true(xml::get_attribute(xml::find_child(root, "workbookPr"), "date1904"));
    recalculates_on_load_ =
        xml::is_true(xml::get_attribute(xml::find_child(root, "calcPr"), "fullCalcOnLoad"));

    const Relationships relationships = package_.read_relationships(main_part);
    for (const pugi::xml_node sheet : xml::find_child(root, "sheets")) {
        const std::string_view id = xml::get_attribute(sheet, "id"); // empty for a macro module
        const auto relationship = relationships.find(id);
        const std::string_view state = xml::get_attribute(sheet, "state");
        const bool is_visible = state != "hidden" && state != "veryHidden";
        if (relationship == relationships.end() && is_visible && !id.empty()) {
            refuse_damaged("one of its sheets is missing");
        }
        if (relationship != relationships.end() && relationship->second.kind == "worksheet") {
            Sheet& added = sheets_.emplace_back(
                Sheet{.part = relationship->second.part, .is_visible = is_visible});
            xml::append_unescaped(added.name, xml::get_attribute(sheet, "name"));
        }
    }
    // Some writers name these parts although they wrote none.
    if (const auto styles = find_part(relationships, "styles");
        styles && package_.has_part(*styles)) {
        read_styles(*styles);
    }
    if (const auto strings = find_part(relationships, "sharedStrings");
        strings && package_.has_part(*strings)) {
        read_strings(*strings);
    }
}

std::string_view Workbook::get_shared_string(std::uint64_t index) const {
    if (index >= string_offsets_.size() - 1) {
        refuse_damaged("a cell refers to a text that is not there");
    }
    const std::uint32_t* offsets = string_offsets_.data() + index;
    return {strings_.data() + offsets[0], offsets[1] - offsets[0]};
}

bool Workbook::has_placeholder_results() const {
    if (!recalculates_on_load_) {
        return false;
    }
    const std::lock_guard lock(mutex_);
    if (!has_placeholder_results_) {
        has_placeholder_results_ = std::ranges::all_of(sheets_, [&](const Sheet& sheet) {
            return xml::visit_elements(package_.open_part(sheet.part), "sheetData", "row",
                                       std::not_fn(has_calculated_formula));
        });
    }
    return *has_placeholder_results_;
}

std::vector<CellRange> Workbook::read_totals_rows(const Sheet& sheet) const {
    std::vector<CellRange> totals_rows;
    for (const auto& [id, relationship] : package_.read_relationships(sheet.part)) {
        if (relationship.kind != "table" || !package_.has_part(relationship.part)) {
            continue;
        }
        const pugi::xml_document document = package_.parse_part(relationship.part);
        const pugi::xml_node table = document.document_element();
        std::string_view reference = xml::get_attribute(table, "ref");
        auto range = consume_cell_range(reference);
        if (range && table.attribute("totalsRowCount").as_uint() > 0) {
            range->first_row = range->last_row;
            totals_rows.push_back(*range);
        }
    }
    return totals_rows;
}

void Workbook::read_styles(const std::string& part) {
    constexpr std::size_t max_code_size = 1024; // Excel's limit is 255 characters
    const pugi::xml_document document = package_.parse_part(part);
    std::map<unsigned, std::string_view> custom_codes;
    for (const pugi::xml_node format : xml::find_child(document.document_element(), "numFmts")) {
        custom_codes[format.attribute("numFmtId").as_uint()] =
            xml::get_attribute(format, "formatCode");
    }
    std::size_t total_size = 0;
    for (const pugi::xml_node style : xml::find_child(document.document_element(), "cellXfs")) {
        const unsigned id = style.attribute("numFmtId").as_uint();
        if (!formats_.contains(id)) {
            std::string code;
            xml::append_unescaped(
                code, custom_codes.contains(id) ? custom_codes[id] : get_builtin_format_code(id));
            total_size += code.size();
            if (code.size() > max_code_size || total_size > max_code_size * max_code_size) {
                throw FatalInputError(FindingCode::too_large,
                                      "The workbook's number formats are over the limit of 1 KiB "
                                      "each, or 1 MiB in all.");
            }
            formats_.try_emplace(id, std::move(code));
        }
        const CellFormat& format = formats_.at(id);
        has_text_formats_ = has_text_formats_ || format.text_section();
        styles_.push_back(format.is_general() && !format.text_section() ? nullptr : &format);
    }
}

void Workbook::read_strings(const std::string& part) {
    std::string text;
    xml::visit_elements(package_.open_part(part), "sst", "si", [&](pugi::xml_node item) {
        text.clear();
        xml::append_string(text, item);
        const std::uint64_t offset = string_offsets_.back();
        if (offset + text.size() > UINT32_MAX) {
            refuse_unpacked_size();
        }
        strings_.reserve(static_cast<std::size_t>(offset) + text.size());
        text.copy(strings_.data() + offset, text.size());
        string_offsets_.push_back(static_cast<std::uint32_t>(offset + text.size()));
        return true;
    });
}

} // namespace rowcall

#include <stdexcept>

#include <fmt/format.h>
#include <minizip/zip.h>

#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view main_namespace =
    R"(xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
constexpr std::string_view relation_namespace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr std::string_view cell_styles =
    R"(<numFmts><numFmt numFmtId="164" formatCode="0000"/>)"
    R"(<numFmt numFmtId="165" formatCode="[Red]#,##0.00\ &quot;dm&quot;"/>)"
    R"(<numFmt numFmtId="166" formatCode="[$-407]d\.\ mmmm\ yyyy;@"/></numFmts>)"
    R"(<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/>)"
    R"(<xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs>)";

std::string relation(std::string_view id, std::string_view kind, std::string_view target) {
    return fmt::format(R"(<Relationship Id="{}" Type="{}/{}" Target="{}"/>)", id,
                       relation_namespace, kind, target);
}

std::string relations(std::string_view inner) {
    return fmt::format(R"(<Relationships xmlns="{}">{}</Relationships>)",
                       "http://schemas.openxmlformats.org/package/2006/relationships", inner);
}

} // namespace

std::string as_xml_text(std::string_view text) {
    std::string xml;
    for (const char c : text) {
        const bool is_special = std::string_view("<>&\"\r").contains(c);
        xml += is_special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return xml;
}

std::string make_zip(const std::map<std::string, std::string>& parts) {
    const TempDirectory directory;
    zipFile zip = zipOpen(directory.path("zip").c_str(), APPEND_STATUS_CREATE);
    int findings = 0;
    for (const auto& [name, content] : parts) {
        findings |=
            zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
        findings |= zipWriteInFileInZip(zip, content.data(), static_cast<unsigned>(content.size()));
        findings |= zipCloseFileInZip(zip);
    }
    if ((zipClose(zip, nullptr) | findings) != ZIP_OK) {
        throw std::runtime_error("cannot write a zip file");
    }
    return directory.read("zip");
}

std::map<std::string, std::string> make_workbook_parts(const Sheets& sheets) {
    std::map<std::string, std::string> parts;
    std::string listed;
    std::string related = relation("styles", "styles", "styles.xml") +
                          relation("strings", "sharedStrings", "sharedStrings.xml");
    int number = 0;
    for (const auto& [name, rows] : sheets) {
        const std::string target = fmt::format("worksheets/sheet{}.xml", ++number);
        listed += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)",
                              as_xml_text(name), number);
        related += relation(fmt::format("rId{}", number), "worksheet", target);
        parts["xl/" + target] = fmt::format("<worksheet {}><sheetData>{}</sheetData></worksheet>",
                                            main_namespace, rows);
    }
    parts["[Content_Types].xml"] =
        R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>)";
    parts["_rels/.rels"] = relations(relation("rId1", "officeDocument", "xl/workbook.xml"));
    parts["xl/_rels/workbook.xml.rels"] = relations(related);
    parts["xl/workbook.xml"] =
        fmt::format(R"(<workbook {} xmlns:r="{}"><workbookPr/><sheets>{}</sheets></workbook>)",
                    main_namespace, relation_namespace, listed);
    parts["xl/styles.xml"] =
        fmt::format("<styleSheet {}>{}</styleSheet>", main_namespace, cell_styles);
    parts["xl/sharedStrings.xml"] = fmt::format("<sst {}></sst>", main_namespace);
    return parts;
}

std::size_t add_number_format(std::map<std::string, std::string>& parts, std::string_view code) {
    std::string& styles = parts.at("xl/styles.xml");
    std::size_t index = 0;
    for (auto offset = styles.find("<xf "); offset != std::string::npos;
         offset = styles.find("<xf ", offset + 1)) {
        ++index;
    }
    const std::size_t id = 200 + index;
    styles.insert(styles.find("</cellXfs>"), fmt::format(R"(<xf numFmtId="{}"/>)", id));
    styles.insert(styles.find("</numFmts>"),
                  fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, as_xml_text(code)));
    return index;
}

std::string make_workbook(const Sheets& sheets) {
    return make_zip(make_workbook_parts(sheets));
}

std::string make_sheet_xml(const std::vector<std::vector<std::string>>& rows) {
    std::string xml;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        xml += fmt::format(R"(<row r="{}">)", row + 1);
        for (std::size_t field = 0; field < rows[row].size(); ++field) {
            if (!rows[row][field].empty()) {
                xml += fmt::format(
                    R"(<c r="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)",
                    Finding{.row = row + 1, .field = field}.cell(), as_xml_text(rows[row][field]));
            }
        }
        xml += "</row>";
    }
    return xml;
}

} // namespace rowcall::test

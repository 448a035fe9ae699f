// A sheet reads the same in small blocks as in one.
// Input: a byte for the schema, a byte for the block size, then the sheet's XML.
#include <functional>
#include <utility>

#include "harness.hpp"

namespace rowcall::fuzz {
namespace {

std::uint32_t checksum(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
        }
    }
    return ~crc;
}

template <class Number>
std::string raw(std::size_t value) {
    const auto number = static_cast<Number>(value);
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// A zip archive without compression, so that a changed byte is a changed byte of XML.
class Zip {
public:
    void add(const std::string& name, std::string_view content) {
        const std::string facts =
            raw<std::uint16_t>(20) + std::string(8, '\0') + raw<std::uint32_t>(checksum(content)) +
            raw<std::uint32_t>(content.size()) + raw<std::uint32_t>(content.size()) +
            raw<std::uint32_t>(name.size());
        directory_ += "PK\1\2" + raw<std::uint16_t>(20) + facts + std::string(10, '\0') +
                      raw<std::uint32_t>(parts_.size()) + name;
        parts_ += "PK\3\4" + facts + name;
        parts_ += content;
        ++count_;
    }

    std::string bytes() const {
        return parts_ + directory_ + "PK\5\6" + raw<std::uint32_t>(0) + raw<std::uint16_t>(count_) +
               raw<std::uint16_t>(count_) + raw<std::uint32_t>(directory_.size()) +
               raw<std::uint32_t>(parts_.size()) + raw<std::uint16_t>(0);
    }

private:
    std::string parts_;
    std::string directory_;
    std::size_t count_ = 0;
};

Zip all_but_the_sheet() {
    Zip zip;
    zip.add("xl/workbook.xml",
            R"(<workbook><sheets><sheet name="Books" r:id="a"/></sheets></workbook>)");
    zip.add("xl/_rels/workbook.xml.rels", R"(<Relationships>
<Relationship Id="a" Type="/worksheet" Target="sheet.xml"/>
<Relationship Id="b" Type="/styles" Target="styles.xml"/>
<Relationship Id="c" Type="/sharedStrings" Target="strings.xml"/></Relationships>)");
    zip.add("xl/styles.xml", R"(<styleSheet>
<numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/>
<xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="21"/></cellXfs>
</styleSheet>)");
    zip.add("xl/strings.xml", R"(<sst><si><t>date</t></si><si><t>id</t></si><si><t>memo</t></si>
<si><t>amount</t></si><si><t>Total</t></si></sst>)");
    return zip;
}

} // namespace

void try_input(std::string_view input) {
    static const Zip frame = all_but_the_sheet();
    const bool in_full = std::hash<std::string_view>()(input) % 16 == 0;
    const Plan& plan = get_plan(consume_byte(input));
    const ExecutionOptions small{.block_size = 64 + consume_byte(input)};
    Zip zip = frame;
    zip.add("xl/sheet.xml", input);
    const std::string workbook = zip.bytes();

    require_same(format_rows(plan, workbook, {}), format_rows(plan, workbook, small));
    if (!in_full) {
        return;
    }
    try {
        format_report(plan, workbook, small);
    } catch (const Error& error) {
        // The second count goes by tags alone, so one in a comment rightly stops the check.
        require(std::string_view(error.what()).find("disagree") != std::string_view::npos,
                error.what());
    }
}

} // namespace rowcall::fuzz

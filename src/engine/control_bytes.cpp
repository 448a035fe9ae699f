#include "engine/control_bytes.hpp"

namespace rowcall {
namespace {

constexpr char ctrl_z = '\x1A';

/// A sentence about the control byte in `text`; empty if it has none.
std::string_view describe_control_byte(std::string_view text) {
    if (text.contains('\0')) {
        return "The text has a NUL byte, as an interrupted write or a wrong encoding leaves.";
    }
    return text.contains(ctrl_z)
               ? "The text has a Ctrl-Z (0x1A), which some importers take for the end of the file."
               : "";
}

} // namespace

void add_control_byte_findings(const TypedBatch& rows, const Header& header,
                               PendingFindings& findings) {
    const auto columns = header.map_fields_to_columns();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows.batch->rows[index];
        if (row.parse_error != ParseError::none || rows.is_excluded[index] != 0) {
            continue;
        }
        for (std::size_t field = 0; field < row.fields; ++field) {
            if ((field >= columns.size() || !columns[field]) &&
                !describe_control_byte(row.cell(field).text).empty()) {
                PendingFinding& finding = findings.emplace_back(
                    RowView(rows, index).make_finding(FindingCode::control_character));
                finding.field = static_cast<int>(field);
                finding.value = std::string(row.cell(field).text);
            }
        }
    }
}

void name_control_bytes(std::span<PendingFinding> findings) {
    for (PendingFinding& finding : findings) {
        const std::string_view sentence =
            finding.value ? describe_control_byte(finding.value->text()) : "";
        if (!sentence.empty() && finding.code != FindingCode::bad_encoding) {
            finding.detail.append(finding.detail.empty() ? "" : " ").append(sentence);
        }
    }
}

} // namespace rowcall

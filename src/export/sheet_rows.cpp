#include "export/sheet_rows.hpp"

#include <fmt/format.h>

#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

constexpr std::size_t min_page_size = 256 << 10;

bool is_plain_cell_text(std::string_view text) {
    bool is_plain = true;
    for (const char byte : text) {
        is_plain &= (static_cast<signed char>(byte) >= ' ') & (byte != '&') & (byte != '<') &
                    (byte != '>') & (byte != '_');
    }
    return is_plain;
}

/// Appends `text` as an ST_Xstring of ECMA-376, which writes as _x0001_ what XML cannot hold.
void append_cell_text(ByteBuffer& xml, std::string_view text) {
    const std::string valid = escape_invalid_bytes(text);
    for (std::string_view rest = valid; !rest.empty();) {
        const char byte = rest.front();
        if (consume_prefix(rest, "\uFFFE") || consume_prefix(rest, "\uFFFF")) {
            xml += rest.data()[-1] == '\xBE' ? "_xFFFE_" : "_xFFFF_";
            continue;
        }
        const bool is_control =
            static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n';
        if (is_control || (rest.starts_with("_x") && rest.size() >= 7 && rest[6] == '_')) {
            xml += fmt::format("_x{:04X}_", static_cast<int>(byte));
        } else if (byte == '&' || byte == '<' || byte == '>') {
            xml += byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;";
        } else {
            xml += byte;
        }
        rest.remove_prefix(1);
    }
}

} // namespace

void SheetRows::start_row(std::size_t row, const RowStyle& style) {
    end_row();
    if (xml_.size() >= min_page_size) {
        pages_.push_back(storage_->store(xml_.view()));
        xml_.clear();
    }
    open_row_ = row;
    row_number_ = fmt::format_int(row + 1).c_str();
    ((xml_ += "<row r=\"") += row_number_) += '"';
    if (style.height) {
        xml_ += fmt::format(R"( ht="{}" customHeight="1")", *style.height);
    }
    xml_ += style.is_grouped ? R"( outlineLevel="1">)" : ">";
}

void SheetRows::end_row() {
    if (std::exchange(open_row_, std::nullopt)) {
        xml_ += "</row>";
    }
}

void SheetRows::start_cell(const Cell& cell) {
    if (open_row_ != cell.row) {
        start_row(cell.row, {});
    }
    while (column_letters_.size() <= cell.field) {
        column_letters_.push_back(format_column_letters(column_letters_.size()));
    }
    (((xml_ += "<c r=\"") += column_letters_[cell.field]) += row_number_) += '"';
    if (cell.style_index != 0) {
        const fmt::format_int index(cell.style_index);
        ((xml_ += " s=\"") += std::string_view(index.data(), index.size())) += '"';
    }
}

void SheetRows::add_text(const Cell& cell, std::string_view text) {
    start_cell(cell);
    if (text.empty()) {
        xml_ += "/>";
        return;
    }
    if (static_cast<unsigned char>(text.front()) <= ' ' ||
        static_cast<unsigned char>(text.back()) <= ' ') {
        xml_ += R"( t="inlineStr"><is><t xml:space="preserve">)";
    } else {
        xml_ += R"( t="inlineStr"><is><t>)";
    }
    if (is_plain_cell_text(text)) {
        xml_ += text;
    } else {
        append_cell_text(xml_, text);
    }
    xml_ += "</t></is></c>";
}

void SheetRows::add_number(const Cell& cell, double number) {
    start_cell(cell);
    xml_ += fmt::format("><v>{}</v></c>", number);
}

void SheetRows::add_boolean(const Cell& cell, bool value) {
    start_cell(cell);
    xml_ += value ? R"( t="b"><v>1</v></c>)" : R"( t="b"><v>0</v></c>)";
}

const std::vector<SpillStorage::Page>& SheetRows::finish() {
    end_row();
    pages_.push_back(storage_->store(xml_.view()));
    return pages_;
}

} // namespace rowcall

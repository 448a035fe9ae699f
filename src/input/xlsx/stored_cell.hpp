#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "value/cell.hpp"

namespace rowcall {

class Workbook;

/// Throws a FatalInputError unless `text` is an unsigned integer.
std::uint64_t parse_index(std::string_view text);

/// The attributes and children of a `c` element.
struct StoredCell {
    explicit StoredCell(pugi::xml_node element);

    bool has_content() const {
        return !value.empty() || !formula.empty() || !inline_string.empty();
    }
    bool has_zero_value() const;

    std::optional<std::size_t> field;
    std::string_view type = "n";
    std::string_view style;
    pugi::xml_node value;
    pugi::xml_node formula;
    pugi::xml_node inline_string;
};

/// Converts the stored cells of one workbook. One thread uses it at a time.
class CellDecoder {
public:
    explicit CellDecoder(const Workbook& workbook) : workbook_(workbook) {}

    /// The result is valid until the next call, and while the cell's document lives.
    Cell decode(const StoredCell& cell);

private:
    const CellFormat* get_format(const StoredCell& cell) const;
    Cell decode_text(const StoredCell& cell, std::string_view text);
    Cell decode_uncalculated(const StoredCell& cell);

    const Workbook& workbook_;
    std::string text_;
    std::string scratch_;
};

} // namespace rowcall

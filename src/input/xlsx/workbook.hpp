#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "input/xlsx/package.hpp"
#include "platform/virtual_buffer.hpp"
#include "table/cell_range.hpp"
#include "value/cell_format.hpp"

namespace rowcall {

struct Sheet {
    std::string name;
    std::string part;
    bool is_visible = true;
};

/// The parts of a workbook that its cells refer to. Thread-safe.
class Workbook {
public:
    /// Throws a FatalInputError if `input` is not a workbook.
    explicit Workbook(InputPtr input);

    const Package& package() const { return package_; }
    /// The worksheets, in their order.
    const std::vector<Sheet>& sheets() const { return sheets_; }
    bool counts_from_1904() const { return from_1904_; }

    std::string_view get_shared_string(std::uint64_t index) const;
    /// Null for General.
    const CellFormat* get_format(std::uint64_t style_index) const {
        return style_index < styles_.size() ? styles_[static_cast<std::size_t>(style_index)]
                                            : nullptr;
    }
    /// Whether any format adds literals to text.
    bool has_text_formats() const { return has_text_formats_; }
    /// Whether the writer stored 0 for every formula and left the calculation to the next reader.
    /// The first call may read the sheets, up to the first formula with another result.
    bool has_placeholder_results() const;
    /// The totals rows of the Excel tables on `sheet`.
    std::vector<CellRange> read_totals_rows(const Sheet& sheet) const;

private:
    void read_styles(const std::string& part);
    void read_strings(const std::string& part);

    Package package_;
    std::vector<Sheet> sheets_;
    bool from_1904_ = false;
    bool recalculates_on_load_ = false;
    bool has_text_formats_ = false;
    std::map<unsigned, CellFormat> formats_; ///< by numFmtId
    std::vector<const CellFormat*> styles_;
    platform::VirtualBuffer strings_{4096};
    std::vector<std::uint32_t> string_offsets_{0};

    mutable std::mutex mutex_;
    mutable std::optional<bool> has_placeholder_results_;
};

} // namespace rowcall

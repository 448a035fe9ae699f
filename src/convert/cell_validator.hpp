#pragma once

#include <array>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>

#include "convert/conversion_plan.hpp"
#include "convert/typed_batch.hpp"

namespace rowcall {

struct CellResult {
    CellState state = CellState::parse_failed;
    std::optional<FindingCode> code; ///< the cell's one finding; a warning if the cell is valid
    Value value;
    std::string_view text; ///< trimmed; an identifier is compact, and valid until the next cell
};

/// The scalar definition of a valid cell in one column. The fast paths accept only cells that this
/// accepts. One thread uses it at a time.
class CellValidator {
public:
    explicit CellValidator(const ColumnPlan& plan);

    /// If `is_clean_utf8`, the text is known to be valid UTF-8, not garbled, with no control
    /// characters. An empty cell that may fill down is `blank`, and an amount that takes its sign
    /// from another column is not yet compared with anything.
    CellResult validate(Cell stored, bool is_clean_utf8 = false);
    /// The finding for a value that the column does not allow.
    std::optional<FindingCode> check_constraints(const Value& value, std::string_view text);
    /// Whether the cell would pass without a finding.
    bool accepts(Cell cell) { return !validate(cell).code; }

    /// Frees the displayed texts that earlier results refer to.
    void release_displayed_texts() { displayed_texts_->release(); }

private:
    /// `cell` as text, if the column reads what its number format displays.
    Cell apply_display(const Cell& cell);
    /// `text` is the displayed text of `cell`, trimmed.
    std::optional<FindingCode> validate_text(const Cell& cell, std::string_view text,
                                             bool is_clean_utf8) const;
    bool is_listed(const KeySet& set, const Value& value, std::string_view text);

    const ColumnPlan& plan_;
    const Column& column_;
    std::optional<Pattern> pattern_;
    ByteBuffer key_;
    std::unique_ptr<std::pmr::monotonic_buffer_resource> displayed_texts_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>();
    std::array<char, max_identifier_size + 2 * simd_padding> identifier_{};
};

} // namespace rowcall

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "convert/typed_batch.hpp"
#include "loader/output_mapping.hpp"

namespace rowcall {

/// What a converted cell was made from.
struct CellOrigin {
    enum class Kind : std::uint8_t {
        text,    ///< or blank
        value,   ///< the cell must parse to `number`
        digits,  ///< an amount that was copied together with its sign marker
        unknown, ///< a source cell is invalid, and has its own finding
    };

    Kind kind = Kind::text;
    Decimal number;
};

/// Formats typed source rows as rows of an `[output]` destination. One thread uses it at a time.
class RowConverter {
public:
    explicit RowConverter(const OutputMapping& mapping);

    /// Returns a row for each of `source`, with its number. It is valid until the next call.
    const Batch& convert(const TypedBatch& source);
    const CellOrigin& get_origin(std::size_t row, ColumnIndex column) const {
        return origins_[row * mapping_.sources.size() + column];
    }

private:
    /// A formatted day. Ledgers repeat few days many times.
    struct CachedDay {
        Day day = 0;
        std::string text;
    };
    static constexpr std::size_t day_cache_size = 512;

    /// Each `write_` function appends the text of one cell of the destination's `column`.
    CellOrigin write_cell(RowView row, ColumnIndex column);
    CellOrigin write_source_cell(RowView row, ColumnIndex column);
    CellOrigin write_expression(RowView row, ColumnIndex column);
    CellOrigin write_text(std::string_view text);
    /// `number` is a Value's number of the column's type.
    CellOrigin write_value(const Decimal& number, ColumnIndex column);
    CellOrigin write_number(Decimal number, ColumnIndex column);
    CellOrigin write_date_time(const DateTime& date_time, ColumnIndex column);
    /// Returns nullopt if a cell that the source of `column` reads is invalid, or a blank date.
    std::optional<Decimal> evaluate_source(RowView row, ColumnIndex column);

    const OutputMapping& mapping_;
    ByteBuffer text_;
    std::vector<std::uint32_t> bounds_;
    std::vector<CellOrigin> origins_;
    std::vector<Decimal> stack_;
    std::vector<std::vector<CachedDay>> day_caches_; ///< by column
    Batch batch_;
};

} // namespace rowcall

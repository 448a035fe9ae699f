#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rowcall/input_source.hpp"
#include "rules/expression.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// Where the cells of one destination column come from.
struct ColumnSource {
    enum class Kind : std::uint8_t {
        none,
        column,
        constant,
        expression,
        sign_marker, ///< derived from the sign of the destination column at `column`
    };

    Kind kind = Kind::none;
    std::string label; ///< as `[output.columns]` would give it
    ColumnIndex column = 0;
    std::string constant_text;
    std::optional<Decimal> constant_number; ///< a Value's number, if the destination is typed
    std::optional<Expression> expression;
    std::string positive_marker;
    std::string negative_marker;
    bool writes_zero_as_blank = false;
};

/// A compiled `[output]` table.
struct OutputMapping {
    Schema destination;
    std::vector<ColumnSource> sources; ///< by destination column
};

/// Compiles `table`, the `[output]` of `source`. `resolver` opens the destination's schema.
OutputMapping load_output_mapping(const ConfigNode& table, const Schema& source,
                                  const InputResolver& resolver);

} // namespace rowcall

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/config_node.hpp"
#include "rowcall/schema.hpp"
#include "schema/rule_spec.hpp"
#include "text/pattern.hpp"
#include "types/column.hpp"

namespace rowcall {

enum class ExtraColumns : std::uint8_t { warn, reject, ignore };

enum class ColumnMatch : std::uint8_t { name, order, position };

/// The keys of `[file]` that describe a receiving system, which tolerates no other layout.
struct ExactLayout {
    std::string delimiters; ///< all that are allowed; `FileOptions::delimiter` is the first
    std::optional<std::vector<Pattern>> title;
    ColumnMatch match_columns = ColumnMatch::name;
    bool requires_crlf = false;
    bool allows_blank_lines = true;
    std::optional<std::uint64_t> max_rows;
    std::optional<std::uint64_t> max_bytes;
    std::optional<Pattern> file_name;
};

/// The `[file]` table.
struct FileOptions {
    std::optional<char> delimiter;
    std::string encoding; ///< empty for UTF-8
    bool quoting = true;
    std::optional<std::string> sheet;
    std::vector<std::string> ignore_sheets; ///< not searched for the header or for rows
    bool header = true;
    std::optional<std::uint64_t> header_row; ///< from 1, as a spreadsheet counts
    ExtraColumns extra_columns = ExtraColumns::warn;
    bool short_rows = false;
    bool trailing_delimiter = false;
    std::optional<bool> final_newline;
    std::uint64_t min_rows = 1;
    bool allows_gaps = false; ///< a series may have a month with no row
    std::vector<Pattern> skip;
    std::optional<Pattern> footer;
    std::vector<ColumnIndex> impact;
    ExactLayout exact;
    bool has_total_rows = true; ///< a master list has none, whatever its names say
    /// An absent optional column is an error if an undeclared header is a near miss of its name.
    bool rejects_near_misses = true;

    bool ignores_sheet(std::string_view name) const;
};

/// A file or built-in schema that a schema was loaded from.
struct SchemaSource {
    std::string path; ///< or the name of a built-in schema
    std::string text;
    bool is_builtin = false;
};

struct OutputMapping;

struct Schema {
    std::string path;
    std::vector<SchemaSource> sources; ///< its own, and any that it extends or writes to
    FileOptions file;
    std::vector<Column> columns;
    std::vector<RuleSpec> rules;                 ///< `unique = true` on a column is a rule too
    std::shared_ptr<const OutputMapping> output; ///< the `[output]` table, if any

    /// By name, in any case. Fails at `location` with the nearest name.
    ColumnIndex get_column_index(std::string_view name, const ConfigNode& location) const;
    ColumnIndex get_column_index(const ConfigNode& name) const {
        return get_column_index(name.text(), name);
    }
    std::vector<ColumnIndex> find_columns(Type type) const;
    /// Whether a `running-balance` rule names this column as its balance.
    bool is_balance_column(ColumnIndex index) const;
    /// The money columns whose amounts add up: all but the balances.
    std::vector<ColumnIndex> find_summed_columns() const;
    /// Whether a rule reads this line outside the table.
    bool declares_line(std::string_view line) const;
    bool has_rule(std::string_view kind) const;
    /// "debit and credit"
    std::string join_names(std::span<const ColumnIndex> indexes) const;
};

/// The keys of the listed values, which the column's `values` must allow.
std::vector<std::string> make_marker_keys(const Column& column, const ConfigNode& markers);

/// Replaces the keys of `file` that `overrides` sets.
void apply_overrides(const ReadOptions& overrides, FileOptions& file);

} // namespace rowcall

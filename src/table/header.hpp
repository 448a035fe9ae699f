#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "schema/schema.hpp"
#include "table/row.hpp"

namespace rowcall {

/// How far down a header is looked for.
constexpr std::uint64_t header_search_lines = 1000;

/// The delimiters that are tried where none is declared.
constexpr std::string_view usual_delimiters = ",;\t|";

/// The column that a marked copy adds. A check ignores it.
constexpr std::string_view problem_column_name = "rowcall problem";
inline bool is_problem_column_name(std::string_view name) {
    return fold_name(name) == problem_column_name;
}

/// Which field of a row holds which column.
struct Header {
    std::vector<std::string> names;                 ///< as written, by field
    std::vector<std::optional<std::size_t>> fields; ///< by column
    std::vector<std::pair<ColumnIndex, std::size_t>> duplicates;
    std::size_t found = 0;
    std::size_t required_found = 0;
    bool complete = false; ///< it has every required column

    /// One past the last field that is named or declared.
    std::size_t width() const;
    /// For each field up to `width`, the column that it holds.
    std::vector<std::optional<ColumnIndex>> map_fields_to_columns() const;
    bool is_better_than(const Header& other) const {
        return std::tuple(complete, required_found, found) >
               std::tuple(other.complete, other.required_found, other.found);
    }
};

/// The finding for a header that is not in the row that `header_row` declares. `found_row` is 0 if
/// no row has it.
PendingFinding make_header_row_finding(std::uint64_t declared_row, std::uint64_t found_row);

/// Matches header cells with a schema's names.
class HeaderMatcher {
public:
    explicit HeaderMatcher(const Schema& schema);

    Header match(const Row& row) const;
    bool is_name(std::string_view text) const;
    /// How many cells of `row` are the name or an alias of a column.
    std::size_t count_names(const Row& row) const;
    /// False for most texts that are no name, by their first two bytes.
    bool may_be_name(std::string_view text) const {
        return text.size() < 2 || starts_[get_prefix_key(text)];
    }
    /// For a file in which no line has any column's name.
    Header none() const;
    /// For `header = false`.
    Header match_by_position() const;

private:
    /// Any start that folding might change maps to 0.
    static std::size_t get_prefix_key(std::string_view text) {
        const auto is_graphic = [](char c) {
            return static_cast<signed char>(c) > ' ' && c != '_';
        };
        return is_graphic(text[0]) && is_graphic(text[1])
                   ? static_cast<std::size_t>((text[0] | 0x20) << 7 | text[1] | 0x20)
                   : 0;
    }
    void bind(Header& header, ColumnIndex column, std::size_t field) const;
    void bind_unnamed(Header& header) const;

    const Schema& schema_;
    std::unordered_map<std::string, std::vector<ColumnIndex>> columns_by_name_;
    std::bitset<1 << 14> starts_{1};
    std::size_t required_ = 0;
};

} // namespace rowcall

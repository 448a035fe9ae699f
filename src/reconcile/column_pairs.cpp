#include "reconcile/column_pairs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "report/phrases.hpp"
#include "rowcall/error.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {

std::optional<ColumnIndex> find_column_by_name(std::string_view name, const Schema& schema) {
    const auto found = std::ranges::find(schema.columns, fold_name(name), [](const Column& column) {
        return fold_name(column.name);
    });
    return found == schema.columns.end()
               ? std::nullopt
               : std::optional(static_cast<ColumnIndex>(found - schema.columns.begin()));
}

bool contains_name(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::contains(names, fold_name(name), fold_name);
}

ColumnPairs pair_columns(const Schema& source, const Schema& imported,
                         const std::vector<std::string>& ignored_columns) {
    ColumnPairs pairs;
    std::vector<std::string> unpaired_figures;
    for (ColumnIndex index = 0; index < source.columns.size(); ++index) {
        const Column& column = source.columns[index];
        if (contains_name(ignored_columns, column.name)) {
            continue;
        }
        const auto imported_index = find_column_by_name(column.name, imported);
        if (!imported_index) {
            if (is_number(column.type()) || is_date(column.type())) {
                unpaired_figures.push_back(column.name);
            }
            continue;
        }
        const Type type = imported.columns[*imported_index].type();
        if (type != column.type() && !(is_number(type) && is_number(column.type()))) {
            throw Error(fmt::format(
                "the column {} is {} in one schema and {} in the other, so its values cannot be "
                "compared. Give it one type, or leave it out with --ignore-column",
                quote_text(column.name), get_name(column.type()), get_name(type)));
        }
        pairs.source.push_back(index);
        pairs.imported.push_back(*imported_index);
    }
    if (!unpaired_figures.empty()) {
        throw Error(fmt::format(
            "the imported schema has no column {}, so those dates or numbers would not be "
            "compared. Use the same name in both schemas, with the export's header under aliases, "
            "or leave the column out with --ignore-column {}",
            format_quoted_list(unpaired_figures), quote_text(unpaired_figures.front())));
    }
    if (pairs.source.empty()) {
        throw Error(
            "the two schemas have no column of the same name that is not ignored, so there is "
            "nothing to compare");
    }
    return pairs;
}

} // namespace rowcall

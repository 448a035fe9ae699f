#include "table/header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/text.hpp"

namespace rowcall {

std::size_t Header::width() const {
    std::size_t width = names.size();
    while (width > 0 && trim(names[width - 1]).empty()) {
        --width;
    }
    for (const auto& field : fields) {
        width = std::max(width, field ? *field + 1 : 0);
    }
    return width;
}

std::vector<std::optional<ColumnIndex>> Header::map_fields_to_columns() const {
    std::vector<std::optional<ColumnIndex>> columns(width());
    for (ColumnIndex column = 0; column < fields.size(); ++column) {
        if (const auto field = fields[column]) {
            columns[*field] = column;
        }
    }
    return columns;
}

PendingFinding make_header_row_finding(std::uint64_t declared_row, std::uint64_t found_row) {
    return {.code = FindingCode::bad_layout,
            .detail =
                found_row == 0
                    ? fmt::format("Row {} is not the header, as header_row requires.", declared_row)
                    : fmt::format("The header is in row {}, but header_row requires row {}.",
                                  found_row, declared_row)};
}

HeaderMatcher::HeaderMatcher(const Schema& schema) : schema_(schema) {
    for (ColumnIndex index = 0; index < schema.columns.size(); ++index) {
        const auto add = [&](const std::string& name) {
            std::vector<ColumnIndex>& columns = columns_by_name_[fold_name(name)];
            if (columns.empty() || columns.back() != index) {
                columns.push_back(index);
            }
            starts_.set(get_prefix_key(fold_name(name) + ' '));
        };
        const Column& column = schema.columns[index];
        add(column.name);
        std::ranges::for_each(column.aliases, add);
        required_ += column.optional ? 0 : 1;
    }
}

bool HeaderMatcher::is_name(std::string_view text) const {
    // Where two files were joined, the mark keeps the quotation mark after it from opening a cell.
    if (consume_prefix(text, byte_order_mark) && text.size() >= 2 && text.starts_with('"') &&
        text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    return may_be_name(text) && columns_by_name_.contains(fold_name(text));
}

std::size_t HeaderMatcher::count_names(const Row& row) const {
    std::size_t count = 0;
    for (std::size_t field = 0; field < row.fields; ++field) {
        count += is_name(row.cell(field).text) ? 1 : 0;
    }
    return count;
}

Header HeaderMatcher::none() const {
    return {.fields = std::vector<std::optional<std::size_t>>(schema_.columns.size())};
}

Header HeaderMatcher::match_by_position() const {
    Header header = none();
    header.names.resize(schema_.columns.size());
    for (ColumnIndex column = 0; column < schema_.columns.size(); ++column) {
        bind(header, column, column);
    }
    return header;
}

void HeaderMatcher::bind(Header& header, ColumnIndex column, std::size_t field) const {
    header.fields[column] = field;
    ++header.found;
    header.required_found += schema_.columns[column].optional ? 0 : 1;
    header.complete = header.required_found == required_;
}

void HeaderMatcher::bind_unnamed(Header& header) const {
    for (std::size_t before = 0; header.found != before;) { // one may follow another
        before = header.found;
        for (ColumnIndex column = 0; column < schema_.columns.size(); ++column) {
            const auto after = schema_.columns[column].after;
            if (!after || !header.fields[*after] || header.fields[column]) {
                continue;
            }
            const std::size_t field = *header.fields[*after] + 1;
            if (field < max_columns &&
                (field >= header.names.size() || trim(header.names[field]).empty())) {
                header.names.resize(std::max(header.names.size(), field + 1));
                bind(header, column, field);
            }
        }
    }
}

Header HeaderMatcher::match(const Row& row) const {
    Header header = none();
    if (schema_.file.exact.match_columns == ColumnMatch::position && !row.is_blank()) {
        header.names = row.texts();
        for (ColumnIndex column = 0; column < std::min(header.names.size(), schema_.columns.size());
             ++column) {
            bind(header, column, column);
        }
        return header;
    }
    std::vector<int> seen(schema_.columns.size());
    for (std::size_t field = 0; field < row.fields; ++field) {
        header.names.emplace_back(row.cell(field).text);
        const auto named = columns_by_name_.find(fold_name(header.names.back()));
        if (named == columns_by_name_.end()) {
            continue;
        }
        for (const ColumnIndex column : named->second) {
            if (schema_.columns[column].is_name_exact &&
                trim(header.names.back()) != trim(schema_.columns[column].name)) {
                continue;
            }
            const auto occurrence = schema_.columns[column].occurrence;
            // A column's own name needs no count where its alias is the header that repeats.
            const bool is_own_name = occurrence && !schema_.columns[column].aliases.empty() &&
                                     named->second.size() == 1 &&
                                     named->first == fold_name(schema_.columns[column].name);
            if (!header.fields[column] &&
                (is_own_name || ++seen[column] == occurrence.value_or(1))) {
                bind(header, column, field);
            } else if (!occurrence) {
                header.duplicates.emplace_back(column, field);
            }
        }
    }
    bind_unnamed(header);
    return header;
}

} // namespace rowcall

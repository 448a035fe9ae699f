#include "loader/exact_layout_loader.hpp"

#include <climits>
#include <ranges>
#include <stdexcept>

#include <fmt/format.h>

namespace rowcall {
namespace {

void read_delimiters(const ConfigNode& list, FileOptions& file) {
    for (const ConfigNode& delimiter : list.as_nonempty_list()) {
        try {
            file.exact.delimiters += parse_delimiter(delimiter.text());
        } catch (const std::invalid_argument& error) {
            delimiter.fail(error.what());
        }
    }
    file.delimiter = file.exact.delimiters.front();
}

void read_title_patterns(const ConfigNode& list, FileOptions& file) {
    file.exact.title = list.as_list() | std::views::transform(&ConfigNode::pattern) |
                       std::ranges::to<std::vector>();
    const std::uint64_t header_row = file.exact.title->size() + 1;
    if (!file.header) {
        list.fail(
            "title describes the lines above the header, so it cannot be combined with header = "
            "false");
    }
    if (file.header_row.value_or(header_row) != header_row) {
        list.fail(fmt::format(
            "title needs one pattern for each line above the header, and header_row is {}",
            *file.header_row));
    }
    file.header_row = header_row;
}

} // namespace

void read_exact_layout(const ConfigNode& table, FileOptions& file) {
    ExactLayout& layout = file.exact;
    if (const ConfigNode* delimiters = table.find("delimiter")) {
        read_delimiters(*delimiters, file);
    }
    if (const ConfigNode* title = table.find("title")) {
        read_title_patterns(*title, file);
    }
    if (const ConfigNode* match = table.find("match_columns")) {
        layout.match_columns =
            static_cast<ColumnMatch>(match->as_choice({"name", "order", "position"}));
    }
    if (const ConfigNode* line_ending = table.find("line_ending")) {
        layout.requires_crlf = line_ending->as_choice({"any", "crlf"}) == 1;
    }
    layout.allows_blank_lines = table.get_bool_or("blank_lines", true);
    if (const ConfigNode* max_rows = table.find("max_rows")) {
        layout.max_rows = max_rows->as_integer(1, INT_MAX);
    }
    if (const ConfigNode* max_bytes = table.find("max_bytes")) {
        const Decimal size = max_bytes->amount();
        if (size.scale != 0 || size.units < 1 || size.units > INT64_MAX) {
            max_bytes->fail("max_bytes must be a whole number above 0");
        }
        layout.max_bytes = static_cast<std::uint64_t>(size.units);
    }
    if (const ConfigNode* file_name = table.find("file_name")) {
        layout.file_name = file_name->pattern();
    }
}

} // namespace rowcall

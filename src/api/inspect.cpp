#include "rowcall/inspect.hpp"

#include <algorithm>
#include <exception>

#include "input/file_kind.hpp"
#include "input/input_format.hpp"
#include "input/open_table.hpp"
#include "table/pipeline.hpp"
#include "table/text_source.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// Stops `read_table` before the end of the input.
struct LastRowVisited : std::exception {};

struct PreviewLines {
    std::size_t max_count;
    std::vector<std::string> ascii;
    std::vector<std::string> non_ascii;

    /// Reads `source` up to the first block that has a line for `non_ascii`.
    void search_source(TextSource& source) {
        constexpr std::size_t block_size = 1 << 20;
        TextBuffer block;
        bool has_more = true;
        for (std::uint64_t offset = 0; has_more && non_ascii.empty(); offset += block_size) {
            block.clear();
            has_more = source.read(offset, block_size, block);
            if (ascii.empty() || !is_ascii(block.view())) {
                add_lines(block.view());
            }
        }
    }

    void add_lines(std::string_view text) {
        constexpr std::size_t max_line_size = 2000;
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            auto& lines = is_ascii(line) ? ascii : non_ascii;
            if (!line.empty() && lines.size() < max_count) {
                lines.push_back(escape_for_display(line.substr(0, max_line_size)));
            }
        }
    }
};

} // namespace

bool has_output(const Schema& schema) {
    return schema.output != nullptr;
}

std::vector<std::string> read_rows(const InputPtr& input, const Schema& schema,
                                   std::span<const std::uint64_t> row_numbers,
                                   const RowVisitor& visit, const RunOptions& run) {
    std::vector<std::string_view> cells;
    const auto visit_rows = [&](const std::vector<Row>& rows) {
        for (const Row& row : rows) {
            if (std::ranges::binary_search(row_numbers, row.number)) {
                cells.clear();
                for (std::size_t field = 0; field < row.fields; ++field) {
                    cells.push_back(row.cell(field).text);
                }
                visit(row.number, cells);
            }
        }
    };
    const auto visit_batch = [&](Batch& batch) {
        visit_rows(batch.non_data_rows);
        visit_rows(batch.rows);
        if (!batch.rows.empty() && batch.rows.back().number >= row_numbers.back()) {
            throw LastRowVisited();
        }
    };
    std::vector<std::string> header;
    try {
        TableReader table =
            open_table(input, schema, make_execution_options(run), SecondCount::disabled);
        header = table.header.names;
        if (!row_numbers.empty()) {
            read_table(table, schema, 1, [&] { return BatchWorker(visit_batch); });
        }
    } catch (const LastRowVisited&) {
        return header;
    } catch (const FatalInputError&) {
        return header; // the check reports it as a finding
    }
    return header;
}

std::vector<std::string> preview_encoding(std::span<const InputPtr> inputs,
                                          const std::string& encoding, std::size_t max_line_count) {
    PreviewLines lines{.max_count = max_line_count};
    for (const InputPtr& input : inputs) {
        const auto [bytes, prefix] = open_decompressed(input);
        if (is_container(prefix)) {
            continue; // a workbook has no encoding to choose
        }
        auto source = make_file_source(bytes, prefix, {});
        if (!encoding.empty()) {
            source = make_decoded_source(std::move(source), encoding);
        }
        lines.search_source(*source);
    }
    return lines.non_ascii.empty() ? lines.ascii : lines.non_ascii;
}

} // namespace rowcall

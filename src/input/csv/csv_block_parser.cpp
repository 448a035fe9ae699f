#include "input/csv/csv_block_parser.hpp"

#include <cstring>
#include <utility>

#include "platform/search.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

/// Whether a blank or empty line may start with this byte. It has false positives.
bool is_filler(char c, char delimiter) {
    return static_cast<signed char>(c) <= '"' || c == delimiter || c == '=';
}

/// The work on one batch: alternates between the SIMD scan and one row of the scalar parser.
class CsvBatchBuilder {
public:
    CsvBatchBuilder(const Chunk& chunk, Dialect dialect, const RowShape& shape, Batch& batch)
        : text_(chunk.text),
          readable_(text_.data(), text_.size() + chunk.lookahead),
          at_end_(chunk.at_end),
          dialect_(dialect),
          shape_(shape),
          batch_(batch),
          done_(batch.progress),
          max_rows_(shape.get_max_batch_rows()),
          scalar_parser_(dialect, shape) {}

    void run(const SimdTarget* simd) {
        std::uint32_t* const lists = batch_.scratch(4 * list_size);
        free_bounds_ = lists + 2 * list_size;
        while (has_capacity()) {
            if (simd != nullptr && (failed_scan_count_ < 4 || done_.rows % 16 == 0)) {
                const std::uint64_t before = done_.rows;
                add_regular_rows(*simd, lists);
                failed_scan_count_ = done_.rows == before ? failed_scan_count_ + 1 : 0;
            }
            if (!has_capacity() || !add_scalar_row()) {
                break;
            }
        }
        batch_.is_clean_utf8 =
            simd != nullptr && simd->is_clean_utf8(readable_.substr(0, done_.bytes));
    }

private:
    // The bounds take two lists: a byte is a bound at most once, and each scan starts with one
    // more.
    static constexpr std::size_t list_size = BlockParser::window + 256;

    bool has_capacity() const {
        return done_.bytes < std::min(text_.size(), BlockParser::window) &&
               batch_.rows.size() < max_rows_;
    }

    /// The line is not tested with `is_empty_line`: that is for the second count to confirm.
    void count_blank_line() {
        ++done_.blank_lines;
        ++done_.empty_lines;
    }

    bool add_scalar_row() {
        auto reading = scalar_parser_.read(readable_.substr(done_.bytes), at_end_);
        if (!reading) {
            return false;
        }
        Row& row = reading->row;
        row.number = ++done_.rows;
        row.line = done_.lines + 1;
        done_.lines += row.lines;
        done_.bytes += reading->size;
        done_.bare_line_ends +=
            row.unterminated || readable_.substr(0, done_.bytes).ends_with("\r\n") ? 0 : 1;
        if (row.lines > 1 || !row.is_blank()) {
            batch_.rows.push_back(batch_.keep(row));
            done_.empty_lines += reading->empty_line_count;
        } else {
            count_blank_line();
            done_.ends_in_blank_line = row.unterminated;
        }
        return true;
    }

    void add_regular_rows(const SimdTarget& simd, std::uint32_t* line_ends) {
        // Offsets count from the byte before the text, which serves as the first row's first bound.
        const char* const origin = text_.data() - 1;
        std::uint32_t* bounds = free_bounds_;
        bounds[0] = static_cast<std::uint32_t>(done_.bytes);
        ScanResult scan{bounds + 1, line_ends, line_ends + list_size};
        simd.scan(text_.substr(0, BlockParser::window).substr(done_.bytes), bounds[0] + 1,
                  dialect_.delimiter, dialect_.quoting, scan);

        const std::size_t usual = shape_.accepts_field_count(shape_.width()) ? shape_.width() : 0;
        const std::size_t lines = std::min(scan.lines, max_rows_ - batch_.rows.size());
        const std::uint32_t* bare_quote = scan.bare_quotes;
        // Locals, because the compiler must assume that writing a row changes any member.
        const char delimiter = dialect_.delimiter;
        std::uint64_t number = done_.rows;
        std::size_t crlf_count = 0;
        const std::uint64_t further_lines = done_.lines - done_.rows;
        for (const std::uint32_t index : std::span(line_ends, lines)) {
            std::uint32_t* const end = scan.bounds + index;
            Row& row = batch_.rows.emplace_back();
            row.text = origin;
            row.bounds = bounds;
            row.number = ++number;
            row.line = number + further_lines;
            row.fields = row.stored = static_cast<std::uint16_t>(end - bounds);
            const char* const first = origin + bounds[0] + 1;
            const bool may_be_blank = is_filler(first[0], delimiter) &&
                                      (first[0] != '"' || is_filler(first[1], delimiter));
            if (std::cmp_not_equal(end - bounds, usual) || may_be_blank || *bare_quote < *end) {
                row.has_odd_quote = *bare_quote < *end && dialect_.quoting;
                while (*bare_quote < *end) {
                    ++bare_quote;
                }
                handle_irregular_row(row, static_cast<std::size_t>(end - bounds));
            }
            // The LF of a CRLF is a bound too.
            const std::size_t is_crlf = origin[*end] == '\r' && origin[*end + 1] == '\n' ? 1 : 0;
            bounds = end + is_crlf;
            crlf_count += is_crlf;
        }
        if (lines > 0) {
            done_.bytes = skip_line_end(text_, scan.bounds[line_ends[lines - 1]] - 1);
            done_.rows += lines;
            done_.bare_line_ends += lines - crlf_count;
            done_.lines += lines;
            free_bounds_ = bounds + 1;
        }
    }

    /// The last row has an unusual width or a bare quotation mark, or may be blank.
    void handle_irregular_row(Row& row, std::size_t fields) {
        const std::string_view line = readable_.substr(row.bounds[0]);
        if (fields < shape_.width() || fields > max_columns) { // it needs empty cells, or a refusal
            Row copy = batch_.keep(scalar_parser_.read(line, true)->row);
            copy.number = row.number;
            copy.line = row.line;
            row = copy;
        } else {
            shape_.validate_width(row);
        }
        if (row.is_blank()) {
            batch_.rows.pop_back();
            count_blank_line();
        } else if (is_empty_line(line, dialect_.delimiter)) {
            ++done_.empty_lines;
        }
    }

    std::string_view text_;
    std::string_view readable_;
    bool at_end_;
    Dialect dialect_;
    const RowShape& shape_;
    Batch& batch_;
    ParseProgress& done_;
    std::size_t max_rows_;
    ScalarCsvParser scalar_parser_;
    std::uint32_t* free_bounds_ = nullptr;
    unsigned failed_scan_count_ = 0; ///< in a row; where every line is irregular, few are tried
};

} // namespace

std::size_t get_complete_lines_size(std::string_view text) {
    std::size_t size = text.size() - (text.ends_with('\r') ? 1 : 0);
    while (size > 0 && !is_line_end(text[size - 1])) {
        --size;
    }
    return size;
}

/// The last quotation mark, if it looks like one that opens a cell.
std::optional<std::size_t> CsvBlockParser::open_quote(std::string_view text) const {
    const auto is_bound = [&](char c) { return c == dialect_.delimiter || is_line_end(c); };
    for (std::size_t end = text.size(); dialect_.quoting;) {
        const std::size_t last = platform::find_last_byte(text.substr(0, end), '"');
        if (last == std::string_view::npos) {
            break;
        }
        end = text.find_last_not_of('"', last) + 1;
        if ((last - end) % 2 == 0) { // doubled quotes say nothing either way
            return (end == 0 || is_bound(text[end - 1])) && !is_bound(text[last + 1])
                       ? std::optional(end)
                       : std::nullopt;
        }
    }
    return std::nullopt;
}

std::size_t CsvBlockParser::guess_chunk_end(std::string_view text) const {
    const std::size_t lines = get_complete_lines_size(text);
    if (lines == 0) {
        return text.size() - (text.ends_with('\r') ? 1 : 0);
    }
    std::size_t end = lines;
    for (int joined_cells = 0; joined_cells < 16 && end > 0; ++joined_cells) {
        const auto opening = open_quote(text.substr(0, end));
        if (!opening) {
            return end;
        }
        end = get_complete_lines_size(text.substr(0, *opening + 1));
    }
    // Quotes that open line after line are stray, which the lines left over will show.
    return end > lines / 2 ? end : lines;
}

void CsvBlockParser::split(const Chunk& chunk, const RowShape& shape, Batch& batch) const {
    CsvBatchBuilder(chunk, dialect_, shape, batch).run(simd_);
}

} // namespace rowcall

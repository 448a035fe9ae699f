#include <algorithm>

#include <fmt/format.h>

#include "input/csv/csv_block_parser.hpp"
#include "input/file_kind.hpp"
#include "input/input_format.hpp"
#include "input/utf8_detector.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

constexpr std::size_t search_limit = 2 * max_row_size;

/// The start of a CSV file, which grows as it is read.
class HeadBuffer {
public:
    HeadBuffer(DetectedInput input, const FileOptions& options, const ExecutionOptions& execution,
               const BlockCallback& callback)
        : quoting_(options.quoting) {
        auto source = make_file_source(std::move(input.source), std::move(input.prefix),
                                       execution.on_progress);
        if (!options.encoding.empty()) {
            auto detector = std::make_unique<Utf8Detector>(std::move(source));
            has_utf8_bytes_ = std::bind_front(&Utf8Detector::is_utf8, detector.get());
            source = make_decoded_source(std::move(detector), options.encoding);
        }
        blocks_ = std::make_unique<BlockReader>(std::move(source), execution.block_size, callback);
        while (text_.size() < 1024 && !blocks_->ended()) {
            blocks_->extend(text_);
        }
        if (text_.view().starts_with(byte_order_mark)) {
            text_.drop_front(byte_order_mark.size());
        }
        reject_markup(get_prefix());
    }

    std::string_view get_prefix() const { return text_.view().substr(0, 1000); }

    bool has_text_at(std::size_t offset) {
        if (offset == text_.size()) {
            blocks_->extend(text_);
        }
        return offset < text_.size();
    }

    /// The row that starts at `offset`, valid until the next call.
    ScalarCsvParser::ParsedRow read_row(std::size_t offset, char delimiter) {
        reader_.emplace(Dialect{delimiter, quoting_}, any_shape_);
        for (;; blocks_->extend(text_)) {
            const std::string_view text = text_.view().substr(offset);
            const bool at_end = blocks_->ended();
            if (auto reading = reader_->read(
                    text.substr(0, text.size() - (!at_end && text.ends_with('\r') ? 1 : 0)),
                    at_end)) {
                return *reading;
            }
        }
    }

    /// The text of a row that `read_row` has read.
    std::string_view get_text(std::size_t offset, std::size_t size) const {
        return text_.view().substr(offset, size);
    }

    /// The start of the line after one that `read_row` has read.
    std::size_t find_next_line(std::size_t offset) const {
        return skip_line_end(text_.view(), find_line_end(text_.view(), offset));
    }

    /// The delimiter that a first line `sep=;` names.
    std::optional<char> find_announced_delimiter() const {
        std::string_view line = get_prefix().substr(0, find_line_end(get_prefix()));
        const bool quoted = consume_prefix(line, "\"");
        if (line.size() < 5 || !equal_ignoring_ascii_case(line.substr(0, 4), "sep=") ||
            line[4] == '"' || !is_ascii(line) ||
            line.find_first_not_of(std::string{line[4], quoted ? '"' : ' '}, 5) !=
                std::string_view::npos) {
            return std::nullopt;
        }
        return line[4];
    }

    void transfer_to(TableReader& table) {
        table.blocks = std::move(blocks_);
        table.head = std::move(text_);
        table.has_utf8_bytes = has_utf8_bytes_;
    }

private:
    bool quoting_;
    std::unique_ptr<BlockReader> blocks_;
    std::function<bool()> has_utf8_bytes_;
    TextBuffer text_;
    RowShape any_shape_;
    std::optional<ScalarCsvParser> reader_;
};

struct Candidate {
    Header header;
    char delimiter = ',';
    Preamble preamble;
};

/// The delimiters to try, the likeliest first. Where a header of one column fits them all, a
/// decimal comma must not be taken for one.
std::string get_candidate_delimiters(const Schema& schema, std::optional<char> announced) {
    if (announced) {
        return {*announced};
    }
    const auto uses_comma = [](const Column& column) {
        return is_number(column.type()) && column.format.number.decimal == ",";
    };
    const bool avoid_comma = schema.file.header && std::ranges::any_of(schema.columns, uses_comma);
    std::string delimiters(1, schema.file.delimiter.value_or(avoid_comma ? ';' : ','));
    for (const char delimiter : schema.file.exact.delimiters + std::string(usual_delimiters)) {
        if (!delimiters.contains(delimiter)) {
            delimiters += delimiter;
        }
    }
    return delimiters;
}

struct RowStart {
    std::uint64_t line_count; ///< before it
    std::size_t offset;
    char delimiter;
};

/// Replaces `best` if the row at `start` is a better header.
void try_header(HeadBuffer& head, const HeaderMatcher& matcher, RowStart start, Candidate& best) {
    const auto parsed = head.read_row(start.offset, start.delimiter);
    if (Header header = matcher.match(parsed.row); header.is_better_than(best.header)) {
        best = {std::move(header),
                start.delimiter,
                {start.line_count, true, start.offset, parsed.size, parsed.row.joined_line_count}};
    }
}

/// Moves `start` past at most `max_count` rows, but not past `end_offset`. Returns how many.
std::uint64_t skip_rows(HeadBuffer& head, RowStart& start, std::uint64_t max_count,
                        std::size_t end_offset) {
    std::uint64_t count = 0;
    for (; count < max_count && start.offset < end_offset && head.has_text_at(start.offset);
         ++count) {
        const auto parsed = head.read_row(start.offset, start.delimiter);
        start.line_count += parsed.row.lines;
        start.offset += parsed.size;
    }
    return count;
}

/// Tries each line as the start of the header, so that a stray quote in a title cannot hide it.
Candidate find_header(HeadBuffer& head, const HeaderMatcher& matcher, std::string_view delimiters) {
    Candidate best{.header = matcher.none(), .delimiter = delimiters.front()};
    std::size_t offset = 0;
    for (std::uint64_t line = 0; line < header_search_lines && offset < search_limit &&
                                 !best.header.complete && head.has_text_at(offset);
         ++line) {
        for (const char delimiter : delimiters) {
            try_header(head, matcher, {line, offset, delimiter}, best);
        }
        offset = head.find_next_line(offset);
    }
    return best;
}

/// The header in row `number`. If another row is a better one, that is returned instead, so that
/// the rows are still checked, and `findings` gets a `bad-layout`.
Candidate find_declared_header(HeadBuffer& head, const HeaderMatcher& matcher,
                               std::string_view delimiters, std::uint64_t number,
                               PendingFindings& findings) {
    Candidate declared{.header = matcher.none(), .delimiter = delimiters.front()};
    for (const char delimiter : delimiters) {
        RowStart start{0, 0, delimiter};
        if (skip_rows(head, start, number - 1, search_limit) == number - 1 &&
            head.has_text_at(start.offset)) {
            try_header(head, matcher, start, declared);
        }
    }
    if (declared.header.complete) {
        return declared;
    }
    Candidate found = find_header(head, matcher, delimiters);
    if (declared.header.found > 0 && !found.header.is_better_than(declared.header)) {
        return declared;
    }
    RowStart start{0, 0, found.delimiter};
    findings.push_back(make_header_row_finding(
        number, found.header.found == 0
                    ? 0
                    : 1 + skip_rows(head, start, UINT64_MAX, found.preamble.title_size)));
    return found;
}

/// Ends the header of `found` at a quotation mark that joins rows to it. Only a cell that names no
/// column can have one.
void cut_header_at_stray_quote(const HeadBuffer& head, const Schema& schema,
                               const HeaderMatcher& matcher, Candidate& found) {
    const auto may_join_lines = [&](const std::string& name) {
        return std::ranges::any_of(name, is_line_end) && !matcher.is_name(name);
    };
    if (std::ranges::none_of(found.header.names, may_join_lines)) {
        return;
    }
    const RowShape shape(schema, found.header, false);
    ScalarCsvParser parser({found.delimiter, schema.file.quoting}, shape, true);
    const auto parsed =
        parser.read(head.get_text(found.preamble.title_size, found.preamble.header_size), true);
    if (parsed && parsed->row.parse_error == ParseError::quote_joins_rows) {
        found.header = matcher.match(parsed->row);
        found.preamble.header_size = parsed->size;
        found.preamble.header_joined_line_count = parsed->row.joined_line_count;
    }
}

/// Whether `input` is a file, and its last byte is a line end in any encoding that it may have.
bool ends_with_line_end(const DetectedInput& input) {
    const std::uint64_t size = input.source->get_size().value_or(0);
    char last = 0;
    // NUL bytes indicate UTF-16 or UTF-32, where the byte may be part of another character.
    return size > 0 && !input.prefix.contains('\0') &&
           input.source->read_at(size - 1, {&last, 1}) == 1 && is_line_end(last);
}

/// With no header, another delimiter is taken only if it alone gives the first row its width.
Candidate bind_by_position(HeadBuffer& head, const Schema& schema, const HeaderMatcher& matcher,
                           std::string_view delimiters) {
    Candidate chosen{.header = matcher.match_by_position(), .delimiter = delimiters.front()};
    if (head.find_announced_delimiter()) {
        head.read_row(0, chosen.delimiter);
        chosen.preamble = {.title_lines = 1, .title_size = head.find_next_line(0)};
        return chosen;
    }
    const std::size_t width = schema.columns.size() + (schema.file.trailing_delimiter ? 1 : 0);
    const auto fits = [&](char delimiter) {
        return head.read_row(0, delimiter).row.fields == width;
    };
    if (const auto fitting = std::ranges::find_if(delimiters, fits); fitting != delimiters.end()) {
        chosen.delimiter = schema.file.short_rows || width == 1 ? chosen.delimiter : *fitting;
    }
    return chosen;
}

/// Refuses a file in which no header was found, if it is not text or has nothing in it.
void require_text(HeadBuffer& head) {
    if (std::ranges::contains(head.get_prefix(), '\0') ||
        (has_control_character(head.get_prefix()) && !is_valid_utf8(head.get_prefix()))) {
        throw FatalInputError(
            FindingCode::not_a_table,
            "This is a binary file, or text in another encoding than the declared one.");
    }
    for (std::size_t offset = 0; head.has_text_at(offset); offset = head.find_next_line(offset)) {
        const auto is_blank = [&](char delimiter) {
            return head.read_row(offset, delimiter).row.is_blank();
        };
        if (offset > search_limit || std::ranges::none_of(usual_delimiters, is_blank)) {
            return;
        }
    }
    throw FatalInputError(FindingCode::empty_file, "The file is empty.");
}

PendingFinding make_delimiter_finding(char found, char declared) {
    return {.code = FindingCode::wrong_delimiter,
            .detail = fmt::format("The columns are separated by {}, not by {}.",
                                  quote_text({&found, 1}), quote_text({&declared, 1}))};
}

TableReader open_csv(DetectedInput input, const Schema& schema, const ExecutionOptions& execution,
                     const BlockCallback& callback) {
    const FileOptions& options = schema.file;
    const bool may_end_mid_line = !ends_with_line_end(input);
    HeadBuffer head(std::move(input), options, execution, callback);
    const auto announced = head.find_announced_delimiter();
    const std::string delimiters = get_candidate_delimiters(schema, announced);
    const HeaderMatcher matcher(schema);
    if (!options.header) {
        require_text(head);
    }
    PendingFindings findings;
    Candidate found;
    if (!options.header) {
        found = bind_by_position(head, schema, matcher, delimiters);
    } else if (options.header_row) {
        found = find_declared_header(head, matcher, delimiters, *options.header_row, findings);
    } else {
        found = find_header(head, matcher, delimiters);
    }
    cut_header_at_stray_quote(head, schema, matcher, found);
    if (found.header.found == 0) {
        require_text(head);
    }

    TableReader table{.layout = {.delimiter = found.delimiter,
                                 .encoding = options.encoding.empty() ? "UTF-8" : options.encoding},
                      .header = std::move(found.header),
                      .findings = std::move(findings),
                      .may_end_mid_line = may_end_mid_line,
                      .preamble = found.preamble,
                      .parser = std::make_unique<CsvBlockParser>(
                          Dialect{found.delimiter, options.quoting}, execution.simd)};
    table.shape = RowShape(schema, table.header, false);
    const char declared =
        options.delimiter.value_or(options.header || announced ? found.delimiter : ',');
    if (found.delimiter != declared && !options.exact.delimiters.contains(found.delimiter)) {
        table.findings.push_back(make_delimiter_finding(found.delimiter, declared));
    }
    head.transfer_to(table);
    return table;
}

std::vector<Preview> preview_csv(DetectedInput input, const FileOptions& options) {
    HeadBuffer head(std::move(input), options, {}, {});
    require_text(head);
    const auto announced = head.find_announced_delimiter();
    const auto declared = announced ? announced : options.delimiter;
    std::vector<Preview> previews;
    for (const char delimiter :
         declared ? std::string(1, *declared) : std::string(usual_delimiters)) {
        Preview& preview = previews.emplace_back(Preview{.layout = {.delimiter = delimiter}});
        std::size_t offset = 0;
        for (std::uint64_t number = 1;
             number <= header_search_lines + options.header_row.value_or(0) &&
             offset < max_row_size / 16 && head.has_text_at(offset);
             ++number) {
            auto [row, size, empty_line_count] = head.read_row(offset, delimiter);
            row.number = number;
            if (!row.is_blank() && (number > 1 || !announced)) {
                preview.add(row);
            }
            offset += size;
        }
    }
    return previews;
}

} // namespace

const InputFormat csv_format{.detect = [](std::string_view /*prefix*/) { return true; },
                             .open = open_csv,
                             .preview = preview_csv,
                             .make_counter = make_text_line_counter,
                             .properties = {.has_text_lines = true}};

} // namespace rowcall

#include "input/csv/scalar_csv_parser.hpp"

#include <algorithm>
#include <array>

#include "text/text.hpp"

namespace rowcall {
namespace {

constexpr auto not_found = std::string_view::npos;

std::uint32_t count_line_ends(std::string_view text) {
    std::uint32_t count = !text.empty() && is_line_end(text.back()) ? 1 : 0;
    for (std::size_t i = 1; i < text.size(); ++i) { // without a branch, so that it vectorises
        count += static_cast<std::uint32_t>((text[i - 1] == '\n') |
                                            ((text[i - 1] == '\r') & (text[i] != '\n')));
    }
    return count;
}

/// The quote that closes a cell whose content starts at `from`. A doubled quote does not.
std::size_t find_closing(std::string_view text, std::size_t from) {
    std::size_t quote = text.find('"', from);
    while (quote != not_found && quote + 1 < text.size() && text[quote + 1] == '"') {
        quote = text.find('"', quote + 2);
    }
    return quote;
}

void append_undoubled(ByteBuffer& out, std::string_view content) {
    for (std::size_t quote = content.find('"'); quote != not_found; quote = content.find('"')) {
        out += content.substr(0, quote + 1);
        content.remove_prefix(quote + 2);
    }
    out += content;
}

/// The 00417 of ="00417", which exports write so that a spreadsheet keeps the zeros.
std::optional<std::string_view> guarded_text(std::string_view content, std::string_view quote) {
    content = trim(content);
    if (!consume_prefix(content, "=") || !consume_prefix(content, quote) ||
        !content.ends_with(quote) || content.find('"') != content.size() - quote.size()) {
        return std::nullopt;
    }
    return content.substr(0, content.size() - quote.size());
}

} // namespace

bool is_empty_line(std::string_view text, char delimiter) {
    static constexpr auto is_padding = [] {
        std::array<bool, 256> table{};
        for (const std::string_view bytes :
             {std::string_view(" \t\"="), byte_order_mark, no_break_spaces[0], no_break_spaces[1],
              no_break_spaces[2]}) {
            for (const char byte : bytes) {
                table[static_cast<unsigned char>(byte)] = true;
            }
        }
        return table;
    }();
    const auto content = std::ranges::find_if(text, [&](char byte) {
        return byte != delimiter && !is_padding[static_cast<unsigned char>(byte)];
    });
    return content == text.end() || is_line_end(*content);
}

std::size_t find_line_end(std::string_view text, std::size_t from) {
    return find_any(text, from, '\r', '\n');
}

ScalarCsvParser::ScalarCsvParser(Dialect dialect, const RowShape& shape, bool is_header)
    : dialect_(dialect), shape_(shape), is_header_(is_header) {}

std::optional<ScalarCsvParser::ParsedRow> ScalarCsvParser::read(std::string_view text,
                                                                bool at_end) {
    // Text past the limit never counts, so that the answer is the same however much is known.
    const bool past_limit = text.size() > max_row_size;
    text_ = text.substr(0, max_row_size + 1);
    at_end_ = at_end || past_limit;
    at_ = 0;
    fields_.clear();
    row_state_ = {};

    Step step = read_fields();
    if (step == Step::read) {
        step = try_joined_lines();
    }
    if (step == Step::stray) {
        reread_without_quotes();
    }
    if (step == Step::needs_more || (at_ == text_.size() && !at_end_)) {
        return std::nullopt;
    }
    if (at_ > max_row_size) {
        refuse_long_row();
    }
    return ParsedRow{build_row(), skip_line_end(text, at_), count_empty_lines()};
}

ScalarCsvParser::Step ScalarCsvParser::read_fields() {
    std::optional<std::size_t> first_joining;
    for (;; ++at_) {
        const std::size_t start = skip_padding(at_);
        if (dialect_.quoting && start < text_.size() && text_[start] == '"') {
            if (const Step step = read_quoted(start); step != Step::read) {
                return step;
            }
        } else {
            read_unquoted();
        }
        if (!first_joining && fields_.back().line_breaks > 0) {
            first_joining = fields_.size() - 1;
        }
        if (first_joining && fields_.size() > shape_.get_max_fields()) {
            return record_quote_error(*first_joining, ParseError::quote_joins_too_many,
                                      fields_[*first_joining].line_breaks);
        }
        if (at_ == text_.size()) {
            return at_end_ ? Step::read : Step::needs_more;
        }
        if (is_line_end(text_[at_])) {
            return Step::read;
        }
    }
}

ScalarCsvParser::Step ScalarCsvParser::read_quoted(std::size_t opening) {
    if (fields_.size() == max_columns) {
        refuse_wide_row();
    }
    const std::size_t closing = find_closing(text_, opening + 1);
    const std::size_t after = closing == not_found ? text_.size() : skip_padding(closing + 1);
    if (after == text_.size() && !at_end_) {
        return Step::needs_more;
    }
    const std::string_view content = text_.substr(opening + 1, closing - opening - 1);
    const std::string_view joined = closing == not_found ? text_.substr(opening) : content;
    const std::uint32_t line_breaks = count_line_ends(joined);
    fields_.push_back({content, at_, true, line_breaks});
    if (closing == not_found) {
        return record_quote_error(fields_.size() - 1, ParseError::quote_never_closes,
                                  line_breaks - (is_line_end(text_.back()) ? 1 : 0));
    }
    fields_.back().leading_padding = text_.substr(at_, opening - at_);
    fields_.back().trailing_padding = text_.substr(closing + 1, after - closing - 1);
    at_ = after;
    return ends_field(after)
               ? Step::read
               : record_quote_error(fields_.size() - 1, ParseError::text_after_quote, line_breaks);
}

void ScalarCsvParser::read_unquoted() {
    if (fields_.size() == max_columns) {
        refuse_wide_row();
    }
    const std::string_view text = text_;
    Field& field = fields_.emplace_back();
    std::size_t end = at_;
    for (;; ++end) {
        end = find_any(text, end, dialect_.delimiter, '"', '\r', '\n');
        if (ends_field(end)) {
            break;
        }
        field.has_bare_quote = dialect_.quoting;
    }
    field.content = {text.data() + at_, end - at_};
    field.begin = at_;
    at_ = end;
}

std::size_t ScalarCsvParser::skip_padding(std::size_t at) const {
    while (at < text_.size() && text_[at] != dialect_.delimiter) {
        const std::size_t size = get_leading_padding_size({text_.data() + at, text_.size() - at});
        if (size == 0) {
            break;
        }
        at += size;
    }
    return at;
}

bool ScalarCsvParser::ends_field(std::size_t at) const {
    return at == text_.size() || text_[at] == dialect_.delimiter || is_line_end(text_[at]);
}

ScalarCsvParser::Step ScalarCsvParser::record_quote_error(std::size_t field, ParseError parse_error,
                                                          std::uint32_t joined_line_count) {
    at_ = fields_[field].begin;
    fields_.resize(field);
    row_state_.parse_error = parse_error;
    row_state_.joined_line_count = joined_line_count;
    return Step::stray;
}

void ScalarCsvParser::reread_without_quotes() {
    const std::size_t stray = fields_.size();
    for (read_unquoted(); at_ < text_.size() && !is_line_end(text_[at_]); read_unquoted()) {
        ++at_;
    }
    fields_[stray].kind = CellKind::stray_quote;
}

ScalarCsvParser::Step ScalarCsvParser::try_joined_lines() {
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        if (fields_[field].line_breaks == 0 ||
            !(joins_rows(field) || (is_header_ && row_state_.hides_row))) {
            continue;
        }
        if (!shape_.is_multiline(field)) {
            return record_quote_error(field, ParseError::quote_joins_rows,
                                      fields_[field].line_breaks);
        }
        fields_[field].kind = CellKind::stray_quote;
        row_state_.joined_line_count += fields_[field].line_breaks;
    }
    return Step::read;
}

/// Whether, with this field's two quotes as characters, two of its lines read as rows the same way.
bool ScalarCsvParser::joins_rows(std::size_t field) {
    const std::string_view content = fields_[field].content;
    const std::string_view quoted(content.data() - 1, content.size() + 2);
    const auto add_cells = [&](std::size_t from, std::size_t to) {
        std::for_each(fields_.data() + from, fields_.data() + to,
                      [&](const Field& other) { line_cells_.push_back({other.content}); });
    };
    lines_by_way_.assign(shape_.ways(), 0);
    bool joins = false;
    for (std::size_t begin = 0; begin < quoted.size() && !joins;) {
        const std::size_t end = find_line_end(quoted, begin);
        line_cells_.clear();
        add_cells(0, begin == 0 ? field : 0);
        std::string_view line = quoted.substr(begin, end - begin);
        for (std::size_t cut = 0; cut != not_found && line_cells_.size() <= max_columns;
             line.remove_prefix(cut + 1)) {
            cut = line.find(dialect_.delimiter);
            line_cells_.push_back({line.substr(0, cut)});
        }
        add_cells(end == quoted.size() ? field + 1 : fields_.size(), fields_.size());

        bool reads = false;
        shape_.find_ways(line_cells_, [&](std::size_t way) {
            reads = true;
            joins = ++lines_by_way_[way] >= 2 || joins;
        });
        row_state_.hides_row =
            row_state_.hides_row || (reads && begin > 0 && shape_.looks_like_data(line_cells_));
        begin = skip_line_end(quoted, end);
    }
    return joins;
}

std::uint32_t ScalarCsvParser::count_empty_lines() const {
    std::uint32_t count = is_empty_line(text_, dialect_.delimiter) ? 1 : 0;
    for (const Field& field : fields_) {
        auto offset = static_cast<std::size_t>(field.content.data() - text_.data());
        for (std::uint32_t remaining = field.line_breaks; remaining > 0; --remaining) {
            offset = skip_line_end(text_, find_line_end(text_, offset));
            count += is_empty_line(text_.substr(offset), dialect_.delimiter) ? 1 : 0;
        }
    }
    return count;
}

Row ScalarCsvParser::build_row() {
    builder_.clear();
    std::uint32_t lines = 1;
    bool has_odd_quote = false;
    for (const Field& field : fields_) {
        const bool may_be_guarded =
            field.quoted ? field.content.starts_with('=') : field.has_bare_quote;
        const auto guarded = may_be_guarded
                                 ? guarded_text(field.content, field.quoted ? "\"\"" : "\"")
                                 : std::nullopt;
        lines += field.line_breaks;
        if (guarded && field.kind != CellKind::stray_quote) {
            builder_.add({*guarded});
            continue;
        }
        if (field.quoted) {
            // Padding outside the quotes is kept, so that `trim = false` finds it.
            ByteBuffer& content = builder_.open_cell();
            append_undoubled(content += field.leading_padding, field.content);
            content += field.trailing_padding;
            builder_.close_cell(field.kind);
        } else if (field.kind == CellKind::text && !field.content.starts_with('"')) {
            builder_.add_unquoted(field.content);
        } else {
            builder_.add({field.content, field.kind});
        }
        has_odd_quote = has_odd_quote || field.has_bare_quote || field.kind != CellKind::text;
    }
    Row row = builder_.finish(shape_.width(), text_.substr(0, at_));
    row.lines = lines;
    row.parse_error = row_state_.parse_error;
    row.joined_line_count = row_state_.joined_line_count;
    row.hides_row = row_state_.hides_row && lines > 1;
    row.has_odd_quote = has_odd_quote;
    row.unterminated = at_ == text_.size();
    shape_.validate_width(row);
    return row;
}

} // namespace rowcall

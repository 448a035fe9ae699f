#include "properties/ledger_generator.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "support/support.hpp"

namespace rowcall::test {
namespace {

std::string in_marks(const std::string& text) {
    std::string cell = "\"";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

bool needs_marks(const std::string& text, char delimiter) {
    return text.find_first_of({delimiter, '"', '\n'}) != std::string::npos;
}

} // namespace

std::string amount_of(std::int64_t cents) {
    return fmt::format("{}{}.{:02}", cents < 0 ? "-" : "", std::abs(cents) / 100,
                       std::abs(cents) % 100);
}

LedgerGenerator::LedgerGenerator(RandomGenerator& random)
    : clean("date,entry id,kind,memo,amount\n"),
      delimiter_(random.pick({',', ';', '\t', '|'})),
      encoding_(random.pick({"utf-8", "utf-8", "iso-8859-1", "utf-16le"})),
      date_format_(random.pick({"yyyy-mm-dd", "d/m/yyyy", "mm/dd/yy", "d mmm yyyy", "yyyymmdd"})),
      decimal_(random.pick({".", ","})),
      grouping_(random.pick({"", " ", "'", decimal_ == "." ? "," : "."})),
      negative_(random.pick({"minus", "brackets", "trailing-minus", "dr"})),
      symbol_(random.pick({"", "£"})),
      untidy_(random.one_in(2)) {
    random.shuffle(order_);
    for (int count = random.between(3, 30); count > 0; --count) {
        add_row(random);
    }
}

void LedgerGenerator::add_row(RandomGenerator& random) {
    const int month = random.between(1, 12);
    const int day =
        random.between(rows.size() < 2 ? 13 : 1, 28); // so that the order is not in doubt
    const std::int64_t size = random.between(0, random.pick({99, 99'999, 999'999'999}));
    const std::int64_t cents = size * random.pick({1, -1, 1, 1'000'003});
    const std::string number = std::to_string(rows.size() + 1);
    const std::string type = random.pick({"sale", "refund"});
    const std::string text = random.pick({"Rent", "Rent", "", "Café Müller", "nuts, bolts; a|b",
                                          "a 5\" pipe", "two\nlines", "a\n\nb", "-50% promo"});
    rows.push_back({written_date(month, day), number, type, text, written_amount(cents)});
    cents_ += cents;
    clean += fmt::format("2026-{:02}-{:02},{},{},{},{}\n", month, day, number, type,
                         needs_marks(text, ',') ? in_marks(text) : text, amount_of(cents));
}

std::string LedgerGenerator::written_date(int month, int day) const {
    constexpr std::string_view names = "JanFebMarAprMayJunJulAugSepOctNovDec";
    if (date_format_ == "d/m/yyyy") {
        return fmt::format("{}/{}/2026", day, month);
    }
    if (date_format_ == "mm/dd/yy") {
        return fmt::format("{:02}/{:02}/26", month, day);
    }
    if (date_format_ == "d mmm yyyy") {
        return fmt::format("{} {} 2026", day, names.substr(std::size_t{3} * (month - 1), 3));
    }
    return fmt::format("2026{0}{1:02}{0}{2:02}", date_format_ == "yyyymmdd" ? "" : "-", month, day);
}

std::string LedgerGenerator::written_amount(std::int64_t cents) const {
    std::string whole = std::to_string(std::abs(cents) / 100);
    for (std::size_t at = whole.size(); at > 3; at -= 3) {
        whole.insert(at - 3, grouping_);
    }
    std::string text = fmt::format("{}{}{}{:02}", symbol_, whole, decimal_, std::abs(cents) % 100);
    if (cents >= 0) {
        return text;
    }
    if (negative_ == "brackets") {
        return "(" + text + ")";
    }
    return negative_ == "minus" ? "-" + text : text + (negative_ == "dr" ? " DR" : "-");
}

std::string LedgerGenerator::schema() const {
    return fmt::format(R"(file.encoding = "{}"
column = [
  {{ name = "date", type = "date", format = "{}" }},
  {{ name = "entry id", type = "integer", min = 1, unique = true }},
  {{ name = "kind", values = ["sale", "refund"] }},
  {{ name = "memo", blank = true, max_length = 40 }},
  {{ name = "amount", type = "money", decimal = "{}", negative = "{}"{}{} }},
]
rule = [{{ kind = "tally", by = "kind" }}]
)",
                       encoding_, date_format_, decimal_, negative_,
                       grouping_.empty() ? "" : ", grouping = \"" + grouping_ + '"',
                       symbol_.empty() ? "" : ", symbol = \"" + symbol_ + '"');
}

Cells LedgerGenerator::in_file_order(const Cells& cells) const {
    Cells ordered = cells;
    std::ranges::transform(order_, ordered.begin(), [&](Field field) { return cells[field]; });
    return ordered;
}

std::string LedgerGenerator::line_of(const Cells& cells, RandomGenerator& random) const {
    std::string line;
    for (const std::string& cell : cells) {
        const std::string padding = untidy_ ? random.pick({"", "", " ", "\u00A0"}) : "";
        const std::string text = fmt::format("{0}{1}{0}", padding, cell);
        line +=
            needs_marks(text, delimiter_) || (untidy_ && random.one_in(3)) ? in_marks(text) : text;
        line += delimiter_;
    }
    return line.substr(0, line.size() - 1);
}

std::string LedgerGenerator::csv(RandomGenerator& random) {
    lines = {.title = random.below(3), .header = 1, .rows = rows.size()};
    row_numbers.clear();
    sheet_.clear();
    const std::string usual_end = random.pick({"\n", "\r\n", "\r", ""});
    std::string text;
    std::string end;
    const auto add_line = [&](const Cells& cells, const std::string& line) {
        // An empty line's LF would join the CR before it.
        const bool may_vary = !line.empty() || end != "\r";
        end = !usual_end.empty() ? usual_end : may_vary ? random.pick({"\n", "\r\n", "\r"}) : "\r";
        text += line + end;
        sheet_.push_back(cells);
    };

    for (std::uint64_t count = 0; count < lines.title; ++count) {
        const std::string title = random.pick({"Acme Ltd", "Sales, by day", "\"Draft"});
        add_line({title}, title);
    }
    const Cells header =
        in_file_order({random.pick({"date", "DATE"}), random.pick({"entry id", "Entry_ID"}), "Kind",
                       "memo", "Amount"});
    add_line(header, line_of(header, random));
    for (const Cells& row : rows) {
        for (; random.one_in(8); ++lines.blank) {
            add_line({}, random.pick<std::string>({"", "  ", std::string(4, delimiter_)}));
        }
        add_line(in_file_order(row), line_of(in_file_order(row), random));
        row_numbers.push_back(sheet_.size());
        lines.continued += std::ranges::count(row[memo], '\n');
    }
    lines.total = sheet_.size() + lines.continued;
    if (random.one_in(3)) {
        text.resize(text.size() - end.size());
    }
    return encoded(text, random);
}

std::string LedgerGenerator::encoded(const std::string& text, RandomGenerator& random) const {
    const bool marked = random.one_in(2);
    if (encoding_ == "utf-8") {
        return marked ? "\xEF\xBB\xBF" + text : text;
    }
    const bool wide = encoding_ == "utf-16le";
    std::string bytes = wide && marked ? "\xFF\xFE" : "";
    for (std::size_t at = 0; at < text.size(); ++at) { // every character is below U+0100
        int code = static_cast<unsigned char>(text[at]);
        if (code >= 0x80) {
            code = (code & 3) << 6 | (text[++at] & 0x3F);
        }
        bytes += static_cast<char>(code);
        bytes.append(wide ? 1 : 0, '\0');
    }
    return bytes;
}

std::string LedgerGenerator::workbook() const {
    return make_workbook({{"Books", make_sheet_xml(sheet_)}});
}

} // namespace rowcall::test

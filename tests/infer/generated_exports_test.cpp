// Seeded statements and journals in many layouts and locales, judged by their drafts.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "properties/random_generator.hpp"
#include "rowcall/draft.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "value/date_format.hpp"

namespace rowcall::test {
namespace {

using Cells = std::vector<std::string>;

struct ExportLanguage {
    std::string date, text, amount, debit, credit, balance, entry, account;
    std::string opening, closing, total, heading, debit_marker, credit_marker;
    std::string decimal, grouping;
    Cells date_formats;
    Cells months;
};

// clang-format off
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a failed allocation may end the test
const std::vector<ExportLanguage> export_languages = {
    {"Date", "Details", "Amount", "Debit", "Credit", "Balance", "Entry", "Account",
     "Opening balance", "Closing balance", "Total", "Posted items", "DR", "CR", ".", ",",
     {"yyyy-mm-dd", "m/d/yyyy", "dd/mm/yyyy", "d-mmm-yy", "mmm d, yyyy", "yyyymmdd"}},
    {"Buchungstag", "Verwendungszweck", "Betrag", "Soll", "Haben", "Saldo", "Beleg", "Konto",
     "Anfangssaldo", "Endsaldo", "Summe", "Gebuchte Umsätze", "S", "H", ",", ".",
     {"dd.mm.yyyy", "dd.mm.yy", "dd.mm.yyyy HH:MM", "d. mmm yyyy"},
     {"Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember"}},
    {"Date", "Libellé", "Montant", "Débit", "Crédit", "Solde", "Pièce", "Compte",
     "Ancien solde", "Nouveau solde", "Total", "Opérations du mois", "D", "C", ",", "\u202F",
     {"dd/mm/yyyy", "d mmm yyyy"},
     {"janv.", "févr.", "mars", "avr.", "mai", "juin", "juil.", "août", "sept.", "oct.", "nov.", "déc."}},
    {"Data", "Opis", "Kwota", "Winien", "Ma", "Saldo", "Dokument", "Konto",
     "Saldo początkowe", "Saldo końcowe", "Razem", "Operacje", "Wn", "Ma", ",", " ",
     {"yyyy-mm-dd", "dd-mm-yyyy", "yyyy.mm.dd."}},
    {"日付", "摘要", "金額", "出金", "入金", "残高", "伝票", "科目",
     "期首残高", "期末残高", "合計", "今月の明細", "出金", "入金", ".", ",",
     {"yyyy/mm/dd", "yyyy年m月d日"}}};
// clang-format on

enum class AmountLayout : std::uint8_t { signed_amount, two_columns, marker };

struct ExportRow {
    Day day = 0;
    std::string text;
    std::string entry;
    std::string account;
    std::int64_t cents = 0;
    std::int64_t balance = 0;
};

/// One export. Its control figures stay those of `rows` when other rows are written.
class GeneratedExport {
public:
    GeneratedExport(unsigned seed, bool is_journal)
        : random_(seed),
          is_journal_(is_journal),
          language_(export_languages[random_.below(export_languages.size())]),
          date_format_(language_.date_formats[random_.below(language_.date_formats.size())],
                       {.months = language_.months}) {
        std::int64_t balance = opening_;
        for (int index = 0, count = random_.between(8, 14); index < count; ++index) {
            std::int64_t sum = 0;
            for (int line = 0, line_count = is_journal ? random_.between(2, 3) : 1;
                 line < line_count; ++line) {
                // The first rows have both signs, so that every column has values.
                const bool is_negative = index < 2 ? index == 0 : random_.one_in(2);
                const std::int64_t cents =
                    is_journal && line + 1 == line_count
                        ? -sum
                        : std::int64_t{random_.between(101, 400'000)} * (is_negative ? -1 : 1);
                sum += cents;
                balance += cents;
                rows.push_back({make_day(2026, 3, 13 + index),
                                random_.pick({"Ink", "Peña y Hijos", "Rent, March",
                                              "Total Energies", "Balance transfer"}),
                                fmt::format("{}", 1001 + (is_journal ? index : 0)),
                                fmt::format("{:04}", random_.between(400, 6999)), cents, balance});
            }
        }
        clean_rows_ = rows;
    }

    std::vector<ExportRow> rows;

    /// The sum of the first amount column.
    std::int64_t get_expected_total() const {
        return sum_column(layout_ == AmountLayout::two_columns ? -1 : 0);
    }

    std::string write(std::vector<ExportRow> written) const {
        std::string text = has_title_ ? "Example Bank\nExported for account 12345678\n\n" : "";
        if (has_stated_balances_) {
            text += write_line({language_.opening, format_amount(opening_)});
        }
        if (has_header_) {
            text += write_line(arrange(
                {language_.date, language_.text, language_.entry, language_.account},
                layout_ == AmountLayout::two_columns ? Cells{language_.debit, language_.credit}
                : layout_ == AmountLayout::marker    ? Cells{language_.amount, "+/-"}
                                                     : Cells{language_.amount},
                language_.balance));
        }
        text += has_heading_ ? write_line({language_.heading}) : "";
        if (is_newest_first_) {
            std::ranges::reverse(written);
        }
        for (const ExportRow& row : written) {
            text += write_line(
                arrange({date_format_.format({.day = row.day}), row.text, row.entry, row.account},
                        format_movement(row.cents), format_amount(row.balance)));
        }
        if (has_total_) {
            text += write_line(
                arrange({language_.total, "", "", ""},
                        layout_ == AmountLayout::two_columns
                            ? Cells{format_amount(sum_column(-1)), format_amount(sum_column(1))}
                            : format_movement(sum_column(0)),
                        ""));
        }
        if (has_stated_balances_) {
            text +=
                "\n" + write_line({language_.closing, format_amount(clean_rows_.back().balance)});
        }
        return text;
    }

private:
    /// The debits for a `side` of -1, the credits for 1, and the signed sum for 0.
    std::int64_t sum_column(int side) const {
        std::int64_t sum = 0;
        for (const ExportRow& row : clean_rows_) {
            sum += side == 0 ? row.cents : std::max<std::int64_t>(row.cents * side, 0);
        }
        return sum;
    }

    std::string format_amount(std::int64_t cents) const {
        std::string digits = std::to_string(std::abs(cents) / 100);
        if (has_grouping_ && digits.size() > 3) {
            digits.insert(digits.size() - 3, language_.grouping);
        }
        digits =
            fmt::format(fmt::runtime(symbol_form_),
                        fmt::format("{}{}{:02}", digits, language_.decimal, std::abs(cents) % 100));
        return cents < 0 ? fmt::format(fmt::runtime(negative_form_), digits) : digits;
    }

    Cells format_movement(std::int64_t cents) const {
        const std::string digits = format_amount(std::abs(cents));
        switch (layout_) {
        case AmountLayout::two_columns: return {cents < 0 ? digits : "", cents < 0 ? "" : digits};
        case AmountLayout::marker:
            return {digits, cents < 0 ? language_.debit_marker : language_.credit_marker};
        default: return {format_amount(cents)};
        }
    }

    Cells arrange(Cells cells, const Cells& movement, const std::string& balance) const {
        cells.resize(is_journal_ ? 4 : 2);
        if (is_text_first_) {
            std::swap(cells[0], cells[1]);
        }
        cells.append_range(movement);
        if (has_running_balance_) {
            cells.push_back(balance);
        }
        return cells;
    }

    std::string write_line(Cells cells) const {
        for (std::string& cell : cells) {
            cell = quotes_all_ || cell.contains(delimiter_) ? fmt::format("\"{}\"", cell) : cell;
        }
        return fmt::format("{}{}", fmt::join(cells, delimiter_), line_end_);
    }

    RandomGenerator random_;
    bool is_journal_;
    const ExportLanguage& language_;
    DateFormat date_format_;
    std::string delimiter_ = random_.pick({",", ";", "\t", "|"});
    std::string line_end_ = random_.pick({"\n", "\r\n"});

    std::string symbol_form_ = random_.pick({"{}", "{}", "${}", "{} €"});
    AmountLayout layout_ = static_cast<AmountLayout>(random_.below(3));
    // Beside markers, a balance can only have a minus.
    std::string negative_form_ =
        layout_ == AmountLayout::marker ? "-{}" : random_.pick({"-{}", "-{}", "({})", "{}-"});
    bool quotes_all_ = random_.one_in(3);
    bool has_grouping_ = random_.one_in(2);
    bool has_title_ = random_.one_in(2);
    bool has_header_ = is_journal_ || !random_.one_in(5);
    bool has_heading_ = has_header_ && random_.one_in(4);
    bool is_text_first_ = random_.one_in(4);
    bool is_newest_first_ = random_.one_in(3);
    bool has_total_ = random_.one_in(3);
    bool has_stated_balances_ = !is_journal_ && random_.one_in(3);
    bool has_running_balance_ =
        !is_journal_ && (random_.one_in(2) || !(has_total_ || has_stated_balances_));
    std::int64_t opening_ = random_.between(1, 900'000);
    std::vector<ExportRow> clean_rows_;
};

std::string draft_export(const std::string& text) {
    return Draft::infer({make_memory_input("in.csv", text)}, {}, {.thread_count = 1}).to_toml();
}

} // namespace

TEST_CASE("A draft accepts a clean export, and rejects a removed row or a changed amount") {
    for (unsigned seed = 1; seed <= 150; ++seed) {
        const GeneratedExport generated(seed, seed % 3 == 0);
        const std::string clean_text = generated.write(generated.rows);
        const std::string schema = draft_export(clean_text);
        INFO("seed " << seed << "\n" << clean_text << schema);
        const Result result = check_text(schema, clean_text);
        REQUIRE(result.accepted);
        REQUIRE(result.rows.in_file == generated.rows.size());
        REQUIRE_FALSE(result.totals.empty());
        REQUIRE(result.totals.front().figure == Decimal{generated.get_expected_total(), 2});

        // A running balance cannot show a fault in the first or last row.
        RandomGenerator random(seed);
        const std::size_t index = 2 + random.below(generated.rows.size() - 3);
        std::vector<ExportRow> shortened = generated.rows;
        shortened.erase(shortened.begin() + static_cast<std::ptrdiff_t>(index));
        std::vector<ExportRow> changed = generated.rows;
        changed[index].cents += random.between(1, 99);
        for (const std::string& faulty_text :
             {generated.write(shortened), generated.write(changed)}) {
            const std::string own_schema = draft_export(faulty_text);
            INFO(faulty_text << own_schema);
            REQUIRE_FALSE(check_text(schema, faulty_text).accepted);
            REQUIRE_FALSE(check_text(own_schema, faulty_text).accepted);
            REQUIRE(own_schema.contains("will fail"));
        }
    }
}

} // namespace rowcall::test

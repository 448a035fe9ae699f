// The cells of one number column must not differ in what their numbers mean.
#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "text/unicode.hpp"
#include "value/cell_display.hpp"
#include "value/cell_number.hpp"
#include "value/currency_symbol.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

/// One property of how a number is written, and its value in a cell.
struct Notation {
    enum class Property : std::uint8_t { currency, percentage, negative_word };

    Property property;
    std::string value;

    bool conflicts_with(const Notation& other) const {
        return property == other.property &&
               (property == Property::currency ? !can_be_same_currency(value, other.value)
                                               : value != other.value);
    }
};

/// The first cell of a column with each distinct notation.
class NotationList {
public:
    struct Entry {
        Notation notation;
        PendingFinding location;
    };

    const std::vector<Entry>& entries() const { return entries_; }

    template <class MakeLocation>
    void add(Notation::Property property, std::string_view value, MakeLocation make_location) {
        constexpr std::size_t max_entries = 256;
        if (entries_.size() < max_entries &&
            std::ranges::none_of(entries_, [&](const Entry& entry) {
                return entry.notation.property == property && entry.notation.value == value;
            })) {
            entries_.push_back({{property, std::string(value)}, make_location()});
        }
    }

private:
    std::vector<Entry> entries_;
};

/// The one of `symbols`, which are sorted longest first, that the number `text` has.
std::string_view find_written_symbol(std::string_view text, std::span<const std::string> symbols) {
    if (text.empty() || (is_digit(text.front()) && is_digit(text.back()))) {
        return {};
    }
    for (const std::string& symbol : symbols) {
        const std::size_t offset = text.find(symbol);
        const bool is_in_sign_word = symbol == "R" && offset > 0 && offset < text.size() &&
                                     (text[offset - 1] == 'C' || text[offset - 1] == 'D');
        if (offset != std::string_view::npos && !is_in_sign_word) {
            return symbol;
        }
    }
    return {};
}

/// "Dr" or "Cr" if `format` writes a sign word and so marks that side as negative; else empty.
std::string_view get_negative_word(const CellFormat& format) {
    const SignMark negative = format.select_section(Decimal{-1}).sign_mark;
    const SignMark positive = format.select_section(Decimal{1}).sign_mark;
    if (negative == SignMark::debit || positive == SignMark::credit) {
        return "Dr";
    }
    return negative == SignMark::credit || positive == SignMark::debit ? "Cr" : "";
}

class NotationCheck : public BatchConsumer {
public:
    explicit NotationCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override {
        for (ColumnIndex index = 0; index < schema_.columns.size(); ++index) {
            const Column& column = schema_.columns[index];
            if (!is_number(column.type()) || !table.header.fields[index]) {
                continue;
            }
            CheckedColumn checked{index, column.format.number.symbols |
                                             std::views::filter(is_currency_symbol) |
                                             std::ranges::to<std::vector>()};
            const bool has_conflicting_symbols =
                std::ranges::any_of(checked.symbols, [&](const auto& a) {
                    return std::ranges::any_of(checked.symbols, [&](const auto& b) {
                        return !can_be_same_currency(a, b);
                    });
                });
            if ((has_conflicting_symbols && !column.currency) || table.format.has_typed_cells) {
                columns_.push_back(std::move(checked));
            }
        }
        notations_.resize(columns_.size());
    }

    void process_batch(BatchContext& context) const override {
        if (!columns_.empty()) {
            context.state = columns_ | std::views::transform([&](const CheckedColumn& column) {
                                return collect_notations(context.rows, column);
                            }) |
                            std::ranges::to<std::vector>();
        }
    }

    void merge_batch(BatchContext& context) override {
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            for (const auto& entry :
                 context.get_state<std::vector<NotationList>>()[index].entries()) {
                notations_[index].add(entry.notation.property, entry.notation.value,
                                      [&] { return entry.location; });
            }
        }
    }

    void finish(FindingStore& store, Result& /*result*/) override {
        for (const NotationList& list : notations_) {
            const auto& entries = list.entries();
            for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
                const auto earlier = std::find_if(entries.begin(), entry, [&](const auto& other) {
                    return other.notation.conflicts_with(entry->notation);
                });
                if (earlier != entry) {
                    store.add(make_conflict_finding(*entry, *earlier));
                }
            }
        }
    }

private:
    using Property = Notation::Property;

    struct CheckedColumn {
        ColumnIndex index;
        std::vector<std::string> symbols; ///< those of currencies
    };

    NotationList collect_notations(const TypedBatch& rows, const CheckedColumn& column) const {
        const NumberFormat& number_format = schema_.columns[column.index].format.number;
        const bool has_one_currency = !schema_.columns[column.index].currency;
        const bool reads_percent = has_percent_symbol(number_format);
        const bool reads_sign_words = number_format.negative.dr || number_format.negative.cr;
        const ColumnArray& values = rows.columns[column.index];
        NotationList list;
        std::optional<std::tuple<const CellFormat*, bool, bool>> previous_style;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const RowView row(rows, index);
            const Cell cell = trim(row.cell(column.index));
            if (!values.has_value(index) || cell.text.empty()) {
                continue;
            }
            const auto add = [&](Property property, std::string_view value) {
                if (!value.empty()) {
                    list.add(property, value, [&] {
                        return row.make_finding(FindingCode::mixed_format, column.index);
                    });
                }
            };
            if (cell.kind == CellKind::text && has_one_currency) {
                add(Property::currency, find_written_symbol(cell.text, column.symbols));
            }
            const bool is_zero = values.units[index] == 0;
            const std::tuple style(cell.format, cell.text.starts_with('-'), is_zero);
            if (std::exchange(previous_style, style) == style) {
                continue;
            }
            const FormatSection* section = find_section(cell);
            if (!reads_percent && !is_zero) { // zero is the same either way
                add(Property::percentage, section != nullptr && section->percent_count > 0
                                              ? "a percentage"
                                              : "a plain number");
            }
            if (section != nullptr) {
                add(Property::currency,
                    has_one_currency ? std::string_view(section->currency) : "");
                add(Property::negative_word,
                    reads_sign_words || is_zero ? "" : get_negative_word(*cell.format));
            }
        }
        return list;
    }

    static PendingFinding make_conflict_finding(const NotationList::Entry& entry,
                                                const NotationList::Entry& earlier) {
        PendingFinding finding = entry.location;
        finding.amount.reset(); // every cell with this notation is affected
        const std::string& value = entry.notation.value;
        const std::string other = fmt::format("row {} has {}", earlier.location.row,
                                              quote_text(earlier.location.value->text()));
        switch (entry.notation.property) {
        case Property::currency:
            finding.code = FindingCode::mixed_currency;
            finding.detail =
                fmt::format("This is the column's first amount in {}, and {}.", value, other);
            break;
        case Property::percentage:
            finding.detail =
                fmt::format("This is {}, but {}. A cell that shows 19% holds 0.19.", value, other);
            break;
        case Property::negative_word:
            finding.detail = fmt::format(
                "This cell's format makes {} the negative side, but {} in a format with the "
                "opposite. "
                "Declare the side: negative = \"cr\" or \"dr\".",
                value, other);
        }
        return finding;
    }

    const Schema& schema_;
    std::vector<CheckedColumn> columns_;
    std::vector<NotationList> notations_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_notation_check(const Schema& schema) {
    return std::make_unique<NotationCheck>(schema);
}

} // namespace rowcall

#include "infer/line_roles.hpp"

#include <algorithm>
#include <ranges>

#include "infer/balance_lines.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "value/common_formats.hpp"
#include "value/digits.hpp"
#include "value/total_words.hpp"

namespace rowcall {
namespace {

constexpr std::size_t max_label_size = 120;

/// How a line's cells compare with the table's fields.
struct LineFacts {
    std::size_t filled_count = 0;
    std::size_t amount_count = 0;    ///< numbers in amount fields
    std::size_t number_count = 0;    ///< numbers in amount and digit fields
    bool has_date = false;           ///< in a date field
    bool has_movement = false;       ///< an amount, not zero, in a field that is not a balance
    bool has_balance = false;        ///< an amount in a field that is a balance
    bool has_any_amount = false;     ///< in any field
    bool has_misplaced_text = false; ///< text in a date or number field, or an amount as the date
    bool lacks_anchor = false;
    bool follows_blank_line = false;

    bool has_table_value() const { return has_date || number_count > 0; }
};

class RoleAssigner {
public:
    RoleAssigner(std::span<SampleLine> lines, const TableLayout& layout)
        : lines_(lines),
          layout_(layout),
          has_dates_(layout.has_class(CellClass::date)),
          section_sums_(layout.fields.size()),
          table_sums_(layout.fields.size()) {
        for (const FieldLayout& field : layout.fields) {
            is_balance_field_.push_back(has_term(field.header, Term::balance));
        }
        for (std::size_t index = 0; index < lines.size(); ++index) {
            facts_.push_back(examine_line(index));
            if (is_complete_row(index)) {
                first_row_ = std::min(first_row_, index);
                last_row_ = index;
            }
        }
    }

    void assign() {
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            SampleLine& line = lines_[index];
            line.role = find_role(index);
            if (line.is_row()) {
                add_to_sums(line);
            } else if (line.role == LineRole::total) {
                const bool had_section = section_row_count_ > 0 && has_sum(line, 1);
                std::ranges::fill(section_sums_, Decimal{});
                section_row_count_ = 0;
                is_grand_total_ = !had_section || has_sum(line, 1);
            }
        }
        mark_balance_lines(lines_, layout_);
        bool is_below_rows = true;
        for (SampleLine& line : lines_ | std::views::reverse) {
            is_below_rows = is_below_rows && line.role != LineRole::data;
            if (line.role == LineRole::subtotal || line.role == LineRole::total) {
                line.role = is_below_rows ? LineRole::total : LineRole::subtotal;
            }
        }
        // The last section has its subtotal too, before the total.
        if (std::ranges::contains(lines_, LineRole::subtotal, &SampleLine::role)) {
            const auto first = std::ranges::find(lines_, LineRole::total, &SampleLine::role);
            if (first != lines_.end() &&
                (std::ranges::count(lines_, LineRole::total, &SampleLine::role) > 1 ||
                 !is_grand_total_)) {
                first->role = LineRole::subtotal;
            }
        }
        find_continuations();
        keep_frequent_strays();
    }

private:
    LineFacts examine_line(std::size_t index) const {
        const SampleLine& line = lines_[index];
        LineFacts facts{
            .filled_count = line.classes.size() - static_cast<std::size_t>(std::ranges::count(
                                                      line.classes, CellClass::blank)),
            .has_any_amount = std::ranges::contains(line.classes, CellClass::amount),
            .follows_blank_line =
                index > 0 &&
                line.number - line.ordinal > lines_[index - 1].number - lines_[index - 1].ordinal};
        for (std::size_t field = 0; field < layout_.fields.size(); ++field) {
            const FieldLayout& info = layout_.fields[field];
            const CellClass cell = line.get_class(field);
            facts.has_date |= info.cell_class == CellClass::date && cell == CellClass::date;
            facts.number_count += is_numeric(info.cell_class) && is_numeric(cell) ? 1 : 0;
            facts.has_balance |= is_balance_field_[field] && is_numeric(cell);
            if (info.cell_class == CellClass::amount && is_numeric(cell)) {
                ++facts.amount_count;
                facts.has_movement |=
                    !is_balance_field_[field] &&
                    line.get_text(field).find_first_of("123456789") != std::string_view::npos;
            }
            facts.has_misplaced_text |=
                (is_value(info.cell_class) && cell == CellClass::text) ||
                (info.cell_class == CellClass::date && cell == CellClass::amount);
            facts.lacks_anchor |= info.is_anchor && !is_value(cell);
        }
        return facts;
    }

    bool is_complete_row(std::size_t index) const {
        const LineFacts& facts = facts_[index];
        return !lines_[index].has_wrong_width && lines_[index].number >= layout_.first_row &&
               (has_dates_ ? facts.has_date : !facts.lacks_anchor && facts.has_table_value()) &&
               (facts.amount_count > 0 || !layout_.has_class(CellClass::amount));
    }

    void add_to_sums(const SampleLine& line) {
        ++section_row_count_;
        ++table_row_count_;
        for (std::size_t field = 0; field < layout_.fields.size(); ++field) {
            if (is_numeric(layout_.fields[field].cell_class) && is_numeric(line.get_class(field))) {
                const Decimal number =
                    parse_common_number(line.get_text(field)).value_or(Decimal{});
                section_sums_[field] += number;
                table_sums_[field] += number;
            }
        }
    }

    /// Whether a cell of `line` is a field's sum over the section or the table, of `min_row_count`
    /// or more rows.
    bool has_sum(const SampleLine& line, std::size_t min_row_count) const {
        for (std::size_t field = 0; field < line.classes.size(); ++field) {
            const auto number = is_numeric(line.classes[field])
                                    ? parse_common_number(line.get_text(field))
                                    : std::nullopt;
            const auto is_in = [&](const std::vector<Decimal>& sums, std::size_t row_count) {
                return row_count >= min_row_count &&
                       (line.has_wrong_width ? std::ranges::contains(sums, *number)
                                             : field < sums.size() && sums[field] == *number);
            };
            if (number && !number->is_zero() &&
                (is_in(section_sums_, section_row_count_) ||
                 is_in(table_sums_, table_row_count_))) {
                return true;
            }
        }
        return false;
    }

    /// Whether the line is below the last row, and a blank line or a line that is no row precedes
    /// it.
    bool is_in_footer(std::size_t index) const {
        return index > last_row_ && first_row_ <= last_row_ &&
               (facts_[index].follows_blank_line || !lines_[index - 1].is_row());
    }

    std::optional<LineRole> find_total_role(std::size_t index) const {
        const SampleLine& line = lines_[index];
        const LineFacts& facts = facts_[index];
        const bool is_incomplete =
            has_dates_ ? !facts.has_date : facts.lacks_anchor || line.has_wrong_width;
        const bool is_last = index >= last_row_;
        if (std::ranges::none_of(line.classes, is_numeric) || table_row_count_ == 0 ||
            (has_dates_ && facts.has_date && !is_last)) {
            return std::nullopt;
        }
        const auto label = line.find_label(is_total_label);
        if (!label) {
            const bool is_unlabelled_sum =
                (is_incomplete || (!line.find_label([](auto) { return true; }) &&
                                   layout_.has_class(CellClass::text) && !facts.has_date)) &&
                (facts.filled_count <= facts.number_count || facts.has_misplaced_text) &&
                has_sum(line, 2);
            return is_unlabelled_sum ? std::optional(LineRole::total) : std::nullopt;
        }
        const bool is_only_total_word =
            classify_total_word(line.get_text(*label)) >= TotalWord::ambiguous;
        if (has_sum(line, is_incomplete || is_only_total_word ? 1 : 2) &&
            (is_incomplete || is_only_total_word || !has_dates_)) {
            return LineRole::total;
        }
        if (is_last && (is_incomplete || (is_only_total_word && !has_dates_))) {
            return LineRole::total; // its rule will fail
        }
        return is_incomplete ? std::optional(LineRole::stray) : std::nullopt;
    }

    bool is_balance_line(std::size_t index) const {
        const SampleLine& line = lines_[index];
        const LineFacts& facts = facts_[index];
        const bool has_fewer_amounts =
            !facts.has_movement ||
            (layout_.header_row == 0 && facts.amount_count < layout_.usual_amount_count);
        const bool is_undated = line.has_wrong_width || (has_dates_ && !facts.has_date);
        if (!is_undated && !has_fewer_amounts && !facts.lacks_anchor) {
            return false;
        }
        const bool is_outside_rows = index < first_row_ || index > last_row_;
        const auto is_placeholder = [](std::string_view text) {
            return has_term(text, Term::placeholder);
        };
        if (std::ranges::none_of(line.classes, is_numeric) ||
            (facts.has_movement && line.find_label(is_placeholder))) {
            return false;
        }
        const auto label = line.find_label(is_balance_label);
        if (!label) { // the header is its label
            return is_outside_rows && is_undated && facts.has_balance && !facts.has_movement;
        }
        // "Balance transfer" may describe a payment.
        const std::string_view text = line.get_text(*label);
        const bool is_explicit = has_term(text, Term::opening_balance) ||
                                 has_term(text, Term::closing_balance) ||
                                 split_words(text).size() == 1;
        const bool has_row_amounts =
            facts.has_movement && facts.has_balance && !line.has_wrong_width;
        return (is_explicit && (is_undated || has_fewer_amounts)) ||
               (is_outside_rows && !has_row_amounts && (is_undated || facts.has_misplaced_text)) ||
               (has_fewer_amounts && facts.amount_count > 0 &&
                2 * facts.filled_count <= layout_.usual_filled_count + 3);
    }

    /// The role of a line that has none of the table's dates and numbers.
    LineRole find_text_role(std::size_t index) const {
        const SampleLine& line = lines_[index];
        const LineFacts& facts = facts_[index];
        const bool is_set_apart = index < first_row_ || facts.follows_blank_line ||
                                  (index > 0 && !lines_[index - 1].is_row());
        const auto first_label = line.find_label([](auto) { return true; });
        const std::string_view label = first_label ? line.get_text(*first_label) : "";
        const bool has_label = label.contains(':') || has_term(label, Term::row_count);
        const std::size_t first_field = layout_.find_first_field();
        if (facts.filled_count == 1 && first_label && *first_label <= first_field) {
            // Under a first field of text, this may also be a row that was cut.
            const bool is_cut_row =
                !is_heading_text(label) ||
                (*first_label == first_field && !is_value(layout_.fields[first_field].cell_class) &&
                 !is_set_apart && !has_label && !(line.has_wrong_width && index < last_row_) &&
                 split_words(label).size() < 3);
            return is_cut_row          ? LineRole::stray
                   : index > last_row_ ? LineRole::note
                                       : LineRole::heading;
        }
        const bool is_sparse =
            line.has_wrong_width || 2 * facts.filled_count <= layout_.fields.size();

        if (is_in_footer(index) ||
            (index > last_row_ && is_sparse && (has_label || facts.has_misplaced_text) &&
             !facts.has_any_amount) ||
            (index < first_row_ && !facts.has_any_amount &&
             (is_sparse || std::ranges::none_of(line.raw_text, is_digit)))) {
            return LineRole::note;
        }
        if (facts.filled_count == 1 && facts.follows_blank_line && first_label) {
            return LineRole::heading;
        }
        return line.has_wrong_width || is_sparse ? LineRole::stray : LineRole::data;
    }

    LineRole find_role(std::size_t index) const {
        const SampleLine& line = lines_[index];
        const LineFacts& facts = facts_[index];
        if ((layout_.header_row == 0 && line.number < layout_.first_row) ||
            (layout_.fields.size() > 1 && is_ruler(line.raw_text) && !line.has_stray_quote)) {
            return LineRole::note;
        }
        if (std::ranges::equal(
                line.texts, layout_.fields, {}, [](const std::string& text) { return trim(text); },
                &FieldLayout::header)) {
            return LineRole::stray; // the header again
        }
        if (line.has_stray_quote || first_row_ > last_row_) { // with no typed row, nothing differs
            return line.has_stray_quote || line.has_wrong_width ? LineRole::stray : LineRole::data;
        }
        if (const auto role = is_balance_line(index) ? LineRole::balance : find_total_role(index)) {
            return *role;
        }
        if (!facts.has_table_value() || (facts.filled_count == 1 && facts.has_misplaced_text)) {
            return find_text_role(index);
        }
        const bool is_full = !line.has_wrong_width && facts.amount_count > 0 &&
                             facts.filled_count >= layout_.usual_filled_count &&
                             !line.raw_text.contains(':');
        if (is_in_footer(index) && !facts.has_date && !is_full &&
            (facts.has_misplaced_text || line.has_wrong_width || facts.amount_count == 0)) {
            return LineRole::note;
        }
        const bool is_nearly_empty = layout_.usual_filled_count >= 3 &&
                                     (facts.filled_count == 1 ||
                                      (facts.amount_count == 0 && layout_.usual_amount_count > 0 &&
                                       3 * facts.filled_count <= layout_.usual_filled_count));
        return line.has_wrong_width || is_nearly_empty ? LineRole::stray : LineRole::data;
    }

    /// Lines with one text, below a row, continue that row if the file has many of them.
    void find_continuations() {
        std::vector<SampleLine*> found;
        bool follows_row = false;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            SampleLine& line = lines_[index];
            const auto field = line.find_label([](auto) { return true; });
            const bool continues =
                follows_row && line.is_row() && !line.has_stray_quote &&
                facts_[index].filled_count == 1 && field > layout_.find_first_field() &&
                *field < layout_.fields.size() && !facts_[index].has_misplaced_text;
            if (continues) {
                found.push_back(&line);
            }
            follows_row = continues || is_complete_row(index);
        }
        if (has_dates_ && found.size() >= 2 && 10 * found.size() >= lines_.size()) {
            for (SampleLine* line : found) {
                line->role = LineRole::continuation;
            }
        }
    }

    /// Nearly empty rows that are frequent belong to the layout.
    void keep_frequent_strays() {
        const auto is_sparse_row = [](const SampleLine& line) {
            return line.role == LineRole::stray && !line.has_wrong_width && !line.has_stray_quote &&
                   !line.find_label(is_total_label);
        };
        const auto count = static_cast<std::size_t>(std::ranges::count_if(lines_, is_sparse_row));
        if (count >= 3 && 10 * count >= lines_.size()) {
            for (SampleLine& line : lines_) {
                line.role = is_sparse_row(line) ? LineRole::data : line.role;
            }
        }
    }

    std::span<SampleLine> lines_;
    const TableLayout& layout_;
    bool has_dates_;
    std::vector<bool> is_balance_field_;
    std::vector<LineFacts> facts_;
    std::size_t first_row_ = SIZE_MAX; ///< the index of the first complete row
    std::size_t last_row_ = 0;
    std::vector<Decimal> section_sums_;
    std::vector<Decimal> table_sums_;
    std::size_t section_row_count_ = 0;
    std::size_t table_row_count_ = 0;
    bool is_grand_total_ = false; ///< the latest total is not just that of its section
};

} // namespace

std::string_view SampleLine::get_text(std::size_t field) const {
    return field < texts.size() ? trim(texts[field]) : std::string_view();
}

bool is_total_label(std::string_view text) {
    return text.size() <= max_label_size && classify_total_word(text) != TotalWord::none;
}

bool is_balance_label(std::string_view text) {
    if (text.size() > max_label_size) {
        return false;
    }
    const std::vector<std::string> words = split_words(text);
    const bool is_phrase =
        has_term(text, Term::opening_balance) || has_term(text, Term::closing_balance);
    // "Closing fee" is not a balance.
    const bool needs_noun = std::ranges::any_of(words, [](const std::string& word) {
        return word == "opening" || word == "closing" || word.ends_with("gående");
    });
    return has_term(text, Term::balance) || (is_phrase && (!needs_noun || words.size() == 1));
}

void assign_line_roles(std::span<SampleLine> lines, const TableLayout& layout) {
    RoleAssigner(lines, layout).assign();
}

} // namespace rowcall
